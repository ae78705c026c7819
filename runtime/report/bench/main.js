function nameCell({task, kernel, name, timed}) {
  const href = task.page && `./${task.page.split('/').map(encodeURIComponent).join('/')}`;
  const verdict = kernel.verdict !== 'pass' && verdictBadge(kernel.verdict, 'no result');
  return [
    html(href ? 'a' : 'b', {href}, name), ' ', verdict,
    html('div', {class: 'note clamped', title: caseName(timed)}, caseName(timed))
  ];
}

function resultsCard() {
  const columns = [
    {name: 'Task', value: row => row.name, cell: nameCell, class: 'text wide'},
    {name: 'Type', value: row => row.timed.precision},
    ...timeColumns(),
  ];
  const table = sortableTable(columns, []);
  const holder = div('');
  const view = {words: '', everyCase: false, measure: kMeasures[0]};
  const change = settings => {
    Object.assign(view, settings);
    const rows = benchRows.filter(
        row =>
            (view.everyCase || row.isLargest) && rowTitle(row).toLowerCase().includes(view.words));
    table.setRows(rows);
    fill(holder, ranking(rows, view.measure));
  };
  const measures = kMeasures.filter(measure => measured(benchRows, measure).length > 0);
  const sizes = [{name: 'Largest case', everyCase: false}, {name: 'Every case', everyCase: true}];
  const controls = [
    measures.length > 0 && chooser(measures, measure => change({measure})),
    chooser(sizes, ({everyCase}) => change({everyCase})),
    searchBox('Filter tasks', words => change({words})),
  ];
  return card(
      'results', '', div('heading', html('h2', {}, 'Tasks'), div('controls', controls)), holder,
      table.element);
}

const methods =
    new Set(data.tasks.filter(task => task.device).map(task => `${task.device}, ${task.timer}`));
const caution =
    methods.size > 1 && 'The device or the timer varies: compare times only within a row.';
document.body.append(html(
    'main', {},
    pageHeader(
        'suite report', suites.join(', '), caution,
        [...methods, counted(data.tasks.length, 'task')]),
    summaryCard(), resultsCard(), notesCard()));
