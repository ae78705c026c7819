// The tree, the steps that led to the chosen candidate, and one step in full.

const kLatestSteps = 100;

function stepDetail(candidate) {
  const rows = diffOf(candidate);
  const count = mark => rows.filter(row => row.mark === mark).length;
  const textView = (name, text) => text && {name, view: () => html('pre', {}, text)};
  const views = [
    textView('Reason', candidate.reason),
    candidate.parent && {name: `Diff +${count('+')} −${count('-')}`, view: () => diffView(rows)},
    {name: 'Source', view: () => sourceView(rows)},
    textView('Profile', candidate.profile),
    textView('Tuning', candidate.tuning),
    textView('Resources', candidate.resources),
  ].filter(isPresent);
  const call = callsById.get(candidate.call);
  const origin = [
    candidate.us && formatTime(candidate.us),
    candidate.parent && `from #${candidate.parent}`,
    call && `call ${call.id} (${call.purpose}) to ${call.model}`,
  ];
  const holder = div('view');
  return [
    div('heading',
        html('h3', {}, `#${candidate.id} `, verdictBadge(candidate.verdict, 'not judged')),
        chooser(views, ({view}) => fill(holder, view()))),
    note(origin.filter(isPresent).join(' · ')),
    html('p', {class: 'idea'}, ideaOf(candidate)),
    holder,
  ];
}

function stepList(candidate, detail) {
  const lineage = lineageOf(candidate);
  const shown = lineage.slice(-kLatestSteps);
  const show = step => {
    shown.forEach((other, i) => buttons[i].setAttribute('aria-pressed', other === step));
    fill(detail, stepDetail(step));
  };
  const buttons = shown.map(step => {
    const gain =
        gainOf(step) && span(gainOf(step) > 1 ? 'gain' : 'note', formatRatio(gainOf(step)));
    const title = div('heading', html('b', {}, `#${step.id} · ${outcomeOf(step)}`), gain);
    return html(
        'button', {class: 'step', click: () => show(step)}, title, div('clamped', ideaOf(step)));
  });
  show(candidate);
  const hidden = lineage.length - shown.length;
  return [
    hidden > 0 &&
        note([`${counted(hidden, 'earlier step')}, up to `, candidateLink(lineage[hidden - 1])]),
    buttons
  ];
}

function familyCard() {
  if (candidates.length === 0) return card('family', 'Family tree', note('There is no candidate.'));
  let selected = winner ?? candidates.at(-1);
  const layout = layOutTree();
  const tree = chart('Family tree', width => drawTree(layout, selected, width));
  const steps = div('steps');
  const detail = div('detail');
  const showSelected = () => {
    fill(steps, stepList(selected, detail));
    queueMicrotask(() => steps.scrollTop = steps.scrollHeight);
  };
  document.addEventListener('open-candidate', event => {
    selected = event.detail;
    tree.redraw();
    showSelected();
    detail.scrollIntoView({block: 'nearest'});
  });
  showSelected();
  const heading =
      div('heading', html('h2', {}, 'Family tree'), note('Click a candidate for its steps'));
  return card(
      'family', '', heading, tree, candidateLegend(candidates), div('lineage', steps, detail));
}

function candidatesCard() {
  const byTime = numberColumn('Time', candidate => candidate.us, formatTime);
  const columns = [
    {name: 'Id', value: candidate => candidate.id, cell: candidateLink},
    {
      name: 'Verdict',
      value: candidate => candidate.verdict,
      cell: candidate => verdictBadge(candidate.verdict, 'not judged')
    },
    byTime,
    numberColumn('vs parent', gainOf, formatRatio),
    {
      name: 'Idea',
      value: ideaOf,
      cell: candidate => div('clamped', ideaOf(candidate)),
      class: 'text wide'
    },
  ];
  const rows = sortedBy(candidates, byTime, 1);
  const table = sortableTable(columns, rows, 15);
  const textOf = c =>
      `#${c.id} ${ideaOf(c)} ${verdictName(c.verdict ?? '')} ${c.reason ?? ''}`.toLowerCase();
  const search = searchBox(
      'Search ideas and reasons',
      words => table.setRows(rows.filter(c => textOf(c).includes(words))));
  return candidates.length > 0 &&
      card('candidates', '', div('heading', html('h2', {}, 'All candidates'), search),
           table.element);
}
