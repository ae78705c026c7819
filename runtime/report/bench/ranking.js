// A column for each row, the best first, from the line where it would equal its peer.

const kMeasures = [
  {name: 'vs vendor', key: 'vendor_us', peer: 'the vendor', format: formatRatio},
  {name: 'vs start', key: 'start_us', peer: 'the start', format: formatRatio},
  {name: 'Of floor', key: 'floor_us', peer: 'the floor', format: formatShare},
];

function measured(rows, measure) {
  return rows.map(row => ({row, value: ratio(row.timed[measure.key], row.timed.us)}))
      .filter(({value}) => value)
      .sort((a, b) => b.value - a.value);
}

function columnName(row, x, y) {
  const name = [row.kernel === row.task ? row.task.task : row.kernel.kernel, row.timed.precision]
                   .filter(isPresent)
                   .join(' ');
  const shortened = name.length > 24 ? `${name.slice(0, 15)}…${name.slice(-8)}` : name;
  return svg(
      'text', {class: 'tick end', transform: `translate(${x + 4} ${y}) rotate(-50)`}, shortened);
}

function drawRanking(entries, measure, width) {
  const box = {left: 62, right: width - 8, top: 18, bottom: 270};
  const values = [1, ...entries.map(({value}) => value)];
  const y = logScale(least(values) / 1.25, most(values) * 1.15, box.bottom, box.top);
  const slot = Math.min((box.right - box.left - 24) / entries.length, 90);
  const hasNames = slot >= 16;
  const points = entries.map(({row, value}, index) => {
    const tell = () =>
        [html('b', {}, `${rowTitle(row)} · ${measure.format(value)}`),
         div('', caseName(row.timed))];
    return {x: box.left + 24 + (index + 0.5) * slot, y: y(value), row, value, tell};
  });
  const column = point => svg('rect', {
    class: `column ${point.value >= 1 ? 'model' : 'behind'}`,
    x: point.x - 0.38 * slot,
    y: Math.min(point.y, y(1)),
    width: 0.76 * slot,
    height: Math.max(Math.abs(point.y - y(1)), 1),
  });
  const figure = ({x, y: end, value}) =>
      label('tag middle', x, end + (value >= 1 ? -5 : 13), measure.format(value));
  const marks = [
    verticalAxis(box, y, measure.format),
    points.map(column),
    line('roof', box.left, y(1), box.right, y(1)),
    slot >= 40 && points.map(figure),
    hasNames && points.map(point => columnName(point.row, point.x, box.bottom + 14)),
  ];
  return {height: box.bottom + (hasNames ? 130 : 10), marks, points};
}

function ranking(rows, measure) {
  const entries = measured(rows, measure);
  if (entries.length === 0) return note(`No row has a time beside ${measure.peer}.`);
  const description = `Speed beside ${measure.peer}`;
  return [
    chart(description, width => drawRanking(entries, measure, width), Math.abs),
    legend([
      ['model', `At least as fast as ${measure.peer}`], ['behind', 'Slower'],
      [
        '',
        `${formatCount(entries.length)} of ${counted(rows.length, 'row')}, on a logarithmic scale`
      ]
    ]),
  ];
}
