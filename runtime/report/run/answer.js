// What the run came to, and what that rests on.

function headline(status, tone, figure, claim, detail) {
  return div(
      'headline', span(`badge ${tone}`, status), div('figure', figure), div('claim', claim),
      note(detail));
}

function unfinishedHeadline() {
  const awaited =
      data.awaited_calls > 0 ? `${counted(data.awaited_calls, 'call')} without a reply. ` : '';
  if (!winner)
    return headline('Not finished', 'open', 'No time yet', 'no kernel has passed so far', awaited);
  const speedup = isStart(winner) ? null : data.answer.speedup;
  const claim = speedup ? 'as fast as the start, so far' : 'the best time so far';
  const detail = `${awaited}Not confirmed, so it has no interval.`;
  return headline(
      'Not finished', 'open', speedup ? formatRatio(speedup) : formatTime(winner.us), claim,
      detail);
}

function answerHeadline() {
  const {verdict, faster, confirmation} = data.answer;
  if (!data.finished) return unfinishedHeadline();
  if (verdict !== 'pass') return headline('Rejected', 'bad', 'No result', 'no kernel passed');
  const time = formatTime(meanTime('us'));
  if (isStart(winner))
    return headline(
        'Start kept', '', 'No gain', 'nothing was confirmed faster', `The start takes ${time}.`);
  if (!faster) return headline('Passed', 'good', time, 'with no start to compare it with');
  const {speedup, low, high, blocks} = confirmation;
  const ends = [low, high].map(end => formatRatio(end, 4)).join(' to ');
  const interval = `95% interval ${ends}, from ${blocks} paired blocks`;
  return headline('Confirmed', 'good', formatRatio(speedup), 'as fast as the start', interval);
}

function speedBars() {
  const us = meanTime('us');
  const over = key => ratio(meanTime(key), us);
  const vendor = over('vendor_us') && `${formatRatio(over('vendor_us'))} the vendor’s speed`;
  const floor = over('floor_us') && `${formatShare(over('floor_us'))} of the floor’s speed`;
  const rows = [
    ['Start', 'start', meanTime('start_us')],
    ['Vendor', 'vendor', meanTime('vendor_us')],
    [winnerTitle, 'model', us],
    ['Floor', 'floor', meanTime('floor_us')],
  ];
  // A floor that is far away would leave the other bars too short to compare, so it fades out.
  const times = rows.map(([, , time]) => time);
  const fastest = least(times.slice(0, -1).filter(isPresent));
  const floorIsFar = ratio(fastest, times.at(-1)) > 4 && Number.isFinite(fastest);
  const shortest = floorIsFar ? fastest / 1.5 : least(times.filter(isPresent));
  const bars = rows.map(([name, kind, time]) => {
    const track = time ?
        bar(Math.min(shortest / time, 1), time < shortest ? `${kind} beyond` : kind) :
                                                            span('note', 'not measured');
    return div(`speed ${kind}`, span('', name), track, span('number', formatTime(time)));
  });
  const count = data.answer.cases.length;
  const caption = [
    'A longer bar is faster.',
    count > 1 && `Times are geometric means of ${count} cases.`,
    meanTime('floor_us') && kFloorCaveat,
  ].filter(isPresent).join(' ');
  return div(
      'speeds', div('claim', [vendor, floor].filter(isPresent).join(', and ')), bars,
      note(caption));
}

function caseTable() {
  const name = ({timed}) => [caseName(timed), timed.precision].filter(isPresent).join(' ');
  const columns = [{name: 'Timed case', value: name, class: 'text'}, ...timeColumns()];
  const rows = data.answer.cases.map(timed => ({timed}));
  const isKnown = column => rows.some(row => isPresent(column.value(row)));
  return sortableTable(columns.filter(isKnown), rows).element;
}

function coverage() {
  const {verdict, reason, checked = [], not_checked: unchecked = [], notes} = data.answer;
  if (data.finished && verdict !== 'pass') return html('pre', {}, reason);
  const pending =
      ['a new exam, the sanitizers and the confirmation, which come when the search ends'];
  const soFar = winner ? ['the search’s own exam, which the best kernel has passed'] : [];
  const list = (title, kind, phrases) =>
      [html('h3', {}, title),
       phrases.length > 0 ? phraseList(kind, phrases) : note('Nothing is on record.')];
  const others = data.other_devices.map(
      device => `times from ${device} are left out, since they do not compare`);
  const remarks = [...notes, ...others];
  return div(
      'coverage', div('', list('Checked', 'checked', data.finished ? checked : soFar)),
      div('', list('Not checked', 'unchecked', data.finished ? unchecked : pending),
          remarks.length > 0 && list('Notes', 'remarks', remarks),
          note('A pass means checked, not proved.')));
}

function answerCard() {
  return card('answer', '', div('summary', answerHeadline(), speedBars()), caseTable(), coverage());
}
