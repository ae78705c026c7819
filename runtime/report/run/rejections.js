// Why candidates were rejected, and why replies held none.

const kExamplesShown = 5;

// Reasons that differ only in their case and their numbers have one cause.
function causeOf({verdict, gist}) {
  return verdict +
      gist.replace(/^at [^:]*: /, '').replace(/(\[\d+\])+|-?\b\d[\d.]*(e[-+]?\d+)?/g, '#');
}

function causeTable(causes) {
  const examples = group => group.filter(one => one.origin)
                                .slice(0, kExamplesShown)
                                .map(one => [candidateLink(one), ' ']);
  const columns = [
    numberColumn('Count', group => group.length, formatCount),
    {
      name: 'Verdict',
      value: ([first]) => first.verdict,
      cell: ([first]) => verdictBadge(first.verdict)
    },
    {name: 'The first such reason', value: ([first]) => first.gist, class: 'text wide reason'},
    {name: 'Candidates', value: ([first]) => first.id, cell: examples},
  ];
  return sortableTable(columns, causes, 8).element;
}

function rejectionsCard() {
  const rejected =
      candidates.filter(candidate => candidate.verdict && candidate.verdict !== 'pass');
  const lost = data.calls.filter(call => call.problem)
                   .map(call => ({verdict: 'no kernel', gist: call.problem}));
  const all = [...rejected, ...lost];
  const failedTrials = Object.entries(data.trials).filter(([verdict]) => verdict !== 'pass');
  const sentences = [
    `The judge rejected ${formatCount(rejected.length)} of ${
        counted(candidates.length, 'candidate')}.`,
    lost.length > 0 && `${counted(lost.length, 'reply', 'replies')} held no kernel.`,
    failedTrials.length > 0 &&
        `Of the tuner’s settings, these failed: ${
            failedTrials.map(([verdict, count]) => `${formatCount(count)} ${verdictName(verdict)}`)
                .join(', ')}.`,
  ];
  const verdicts = groupBy(all, one => one.verdict);
  const bars = verdicts.map(group => {
    return div(
        'speed', span('', verdictName(group[0].verdict)),
        bar(group.length / verdicts[0].length, 'rejected'),
        span('number', formatCount(group.length)));
  });
  return card(
      'rejections', 'Rejections', note(sentences.filter(isPresent).join(' ')),
      all.length > 0 && [div('counts', bars), causeTable(groupBy(all, causeOf))]);
}
