// The best time against what had been spent to reach it.

const kAboveTheChart = 20;

// For each candidate, the total of `cost` up to its call. A tuner's costs nothing further.
function spentOn(cost) {
  const totals = new Map();
  let total = 0;
  for (const call of data.calls) totals.set(call.id, total += cost(call));
  let reached = 0;
  const spent = candidates.map(candidate => {
    reached = Math.max(reached, totals.get(candidate.call) ?? 0);
    return totals.get(candidate.call) ?? reached;
  });
  return {total, spent};
}

function effortAxes() {
  const tokens = call => sum([call.input_tokens, call.output_tokens]);
  const axis = (name, title, cost, format, leastStep) => {
    return sum(data.calls.map(cost)) > 0 && {name, title, format, leastStep, ...spentOn(cost)};
  };
  const inOrder = {total: candidates.length, spent: candidates.map(candidate => candidate.id)};
  return [
    axis('Calls', 'Model calls', () => 1, formatCount, 1),
    axis('Money', 'Dollars spent', call => call.usd, formatDollars, 0.0001) ||
        axis('Tokens', 'Tokens, in and out', tokens, formatCount, 1),
    {name: 'Candidates', title: 'Candidates', format: formatCount, leastStep: 1, ...inOrder},
  ].filter(isPresent);
}

// A start that is a hundred times slower would flatten all else, so it may lie above the chart.
function timeRange(peers) {
  const found = passed.filter(candidate => !isStart(candidate));
  const times = (found.length > 0 ? found : passed).map(candidate => candidate.us);
  const typical = Math.max(times[0], [...times].sort((a, b) => a - b)[times.length >> 1]);
  const inReach = us => us <= 4 * typical && us >= least(times) / 4;
  const every = passed.map(candidate => candidate.us);
  const all = [least(every), ...[...every, ...peers].filter(inReach)];
  const margin = Math.max(most(all) / least(all), 1.5) ** 0.12;
  return [least(all) / margin, most(all) * margin];
}

// The line is dotted until it comes down into the chart.
function bestLine(points, right) {
  const records = [];
  for (const point of points) {
    if (point.candidate.us < (records.at(-1)?.candidate.us ?? Infinity)) records.push(point);
  }
  const stairs = ([first, ...others]) =>
      `M${first.x} ${first.y}${others.map(({x, y}) => `H${x}V${y}`).join('')}`;
  const entry = records.findIndex(point => point.y !== kAboveTheChart);
  return [
    svg('path', {class: 'best beyond', d: stairs(records.slice(0, entry + 1))}),
    svg('path', {class: 'best', d: `${stairs(records.slice(entry))}H${right}`}),
  ];
}

function levelMarks(box, y, [name, us], index, start) {
  const [anchor, x] = index === 0 ? ['end', box.right] : ['', box.left + 16];
  const startIsInTheWay = index > 0 && start && Math.abs(y(us) - 8 - start.y) < 16;
  return [
    line(`level ${name}`, box.left, y(us), box.right, y(us)),
    label(`tag ${anchor}`, x, y(us) + (startIsInTheWay ? 14 : -6), `${name} ${formatTime(us)}`)
  ];
}

function drawProgress(axis, width) {
  const box = {left: 62, right: width - 14, top: kAboveTheChart + 20, bottom: 250};
  const peers =
      [['floor', meanTime('floor_us')], ['vendor', meanTime('vendor_us')]].filter(([, us]) => us);
  const [low, high] = timeRange(peers.map(([, us]) => us));
  const x = linearScale(axis.total, box.left + 10, box.right - 10, axis.leastStep);
  const y = logScale(low, high, box.bottom, box.top);
  const heightOf = us => us > high ? kAboveTheChart : y(us);
  const points =
      passed.map(one => candidatePoint(one, x(axis.spent[one.id - 1]), heightOf(one.us)));
  points.sort((a, b) => a.x - b.x);
  const levels = peers.filter(([, us]) => us >= low && us <= high);
  const start = points.find(point => isStart(point.candidate));
  const won = points.find(point => point.candidate === winner);
  const marks = [
    verticalAxis(box, y, formatTime),
    horizontalAxis(box, x, axis.format, axis.title),
    levels.map((level, index) => levelMarks(box, y, level, index, start)),
    bestLine(points, x(axis.total)),
    candidateDots(points),
    start && label('tag', start.x - 4, start.y - 10, `start ${formatTime(start.candidate.us)}`),
    start?.y === kAboveTheChart && label('tick end', box.left - 8, start.y + 4, 'off scale'),
    won && svg('circle', {class: 'ring', cx: won.x, cy: won.y, r: 8}),
  ];
  return {height: 292, marks, points};
}

function progressCard() {
  if (passed.length === 0) return card('progress', 'Best time', note('No kernel has passed.'));
  const holder = div('');
  const show = axis =>
      fill(holder, chart(`Best time against ${axis.title}`, width => drawProgress(axis, width)));
  const heading = div('heading', html('h2', {}, 'Best time'), chooser(effortAxes(), show));
  return card(
      'progress', '', heading, holder, candidateLegend(passed, winner && ['ring', winnerTitle]));
}
