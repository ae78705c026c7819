// What the search used, and what each kind of call gave for it.

const kStopReasons = {
  'no model': 'It ended when the tuner was done.',
  'calls': 'It ended at its cap on calls.',
  'minutes': 'It ended at its cap on time.',
  'money': 'It ended at its cap on money.',
  'floor': 'It ended near the memory floor.',
  'plateau': 'It ended when further calls brought no gain.',
};

function totalOf(calls, key) {
  return sum(calls.map(call => call[key]));
}

function callTable() {
  const passing = new Set(passed.map(candidate => candidate.call));
  const total = (name, key, format) => numberColumn(name, calls => totalOf(calls, key), format);
  const columns = [
    {name: 'Model', value: ([first]) => first.model, class: 'text'},
    {name: 'Asked to', value: ([first]) => first.purpose},
    numberColumn('Calls', calls => calls.length, formatCount),
    numberColumn('Passed', calls => calls.filter(call => passing.has(call.id)).length, formatCount),
    total('Tokens in', 'input_tokens', formatCount),
    total('Tokens out', 'output_tokens', formatCount),
    total('Money', 'usd', formatDollars),
  ];
  return sortableTable(columns, groupBy(data.calls, call => `${call.purpose} ${call.model}`), 15)
      .element;
}

function spendingCard() {
  const usd = totalOf(data.calls, 'usd');
  const [read, written] = ['input_tokens', 'output_tokens'].map(key => totalOf(data.calls, key));
  const tokens = sum([read, written]);
  const cap = (limit, format) => isPresent(limit) ? `of at most ${format(limit)}` : 'with no cap';
  const tiles = [
    tile(
        'Model calls', formatCount(data.calls.length),
        data.strategy ? cap(data.max_calls, formatCount) : 'no model was named'),
    tile(
        'Money', formatDollars(usd),
        usd === null ? 'needs prices and token counts' : cap(data.max_usd, formatDollars)),
    tile(
        'Tokens', formatCount(tokens),
        tokens === null ? 'a reply gave no count' : `${formatCount(written)} of them out`),
    tile('Minutes', data.minutes?.toFixed(1) ?? kUnknown, cap(data.max_minutes, String)),
    tile('Knob settings', formatCount(sum(Object.values(data.trials))), 'tried by the tuner'),
  ];
  const heading =
      div('heading', html('h2', {}, 'Spending'), note(data.finished && kStopReasons[data.stopped]));
  return card('spending', '', heading, div('tiles', tiles), data.calls.length > 0 && callTable());
}
