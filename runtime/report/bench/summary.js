// The suite's scores, as src/report/bench_summary.cpp gives them, and the notes on its tasks.

function summaryCard() {
  const whole = data.summary.at(-1);
  const mean = (title, key, format) => {
    const {geometric_mean: value, covers} = whole[key];
    return tile(title, format(value), `over ${counted(covers.length, 'pair')}`);
  };
  const tiles = [
    tile('Passed', formatCount(whole.passed.length), `of ${counted(whole.pairs.length, 'pair')}`),
    mean('Beside the start', 'vs_start', formatRatio),
    mean('Beside the vendor', 'vs_vendor', formatRatio),
    mean('Of the floor’s speed', 'of_floor', formatShare),
    tile(
        'Near the limit', formatCount(whole.near_limit.length),
        'at 85% of the floor, or the vendor'),
  ];
  const count = (name, key) => numberColumn(name, group => group[key].length, formatCount);
  const average = (name, key, format) =>
      numberColumn(name, group => group[key].geometric_mean, format);
  const columns = [
    {name: 'Suite', value: group => group.group, class: 'text'},
    count('Pairs', 'pairs'),
    count('Passed', 'passed'),
    count('Near limit', 'near_limit'),
    average('Score', 'score', formatRatio),
    average('vs start', 'vs_start', formatRatio),
    average('vs vendor', 'vs_vendor', formatRatio),
    average('Of floor', 'of_floor', formatShare),
    ...[1, 2, 8].map(p => numberColumn(`fast_${p}`, group => group.fast_p[p], formatShare)),
  ];
  const caption = 'A pair is a task in one precision. Means are geometric, and all but the ' +
      `score are at each pair’s largest case. ${kFloorCaveat}`;
  return card(
      'summary', '', div('tiles', tiles), sortableTable(columns, data.summary).element,
      note(caption));
}

// A phrase that many tasks share is listed once.
function sharedPhrases(phrasesOf) {
  const all = data.tasks.flatMap(task => (phrasesOf(task) ?? []).map(phrase => ({task, phrase})));
  return groupBy(all, ({phrase}) => phrase).map(group => {
    const names = group.length > 3 ? counted(group.length, 'task') :
                                     group.map(({task}) => taskName(task)).join(', ');
    return [html('b', {}, `${names}: `), group[0].phrase];
  });
}

function notesCard() {
  const failures =
      task => [task, ...task.also_bench ?? []]
                  .filter(kernel => kernel.verdict !== 'pass')
                  .map(kernel => [kernel.kernel, kernel.reason].filter(isPresent).join(': '));
  const lists = [
    ['Did not pass', 'failed', sharedPhrases(failures)],
    ['Notes', 'remarks', sharedPhrases(task => task.notes)],
    ['Not checked', 'unchecked', sharedPhrases(task => task.not_checked)],
  ].filter(([, , phrases]) => phrases.length > 0);
  const fold = ([title, kind, phrases]) => {
    const summary = html('summary', {}, `${title} (${phrases.length})`);
    return html(
        'details', {open: kind === 'failed' || phrases.length <= 8}, summary,
        phraseList(kind, phrases));
  };
  return lists.length > 0 && card('notes', '', lists.map(fold));
}
