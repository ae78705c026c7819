// The run's candidates as a family, and what is said of one wherever it appears.

const candidates = data.candidates;
const callsById = new Map(data.calls.map(call => [call.id, call]));
const passed = candidates.filter(candidate => candidate.us > 0);

function candidateWith(id) {
  return candidates[id - 1];
}

function parentOf(candidate) {
  return candidateWith(candidate.parent);
}

function isStart(candidate) {
  return candidate.origin === 'start' || candidate.origin === 'reference';
}

// The oldest first.
function lineageOf(candidate) {
  const lineage = [];
  for (let step = candidate; step; step = parentOf(step)) lineage.push(step);
  return lineage.reverse();
}

// The confirmation picks among the fastest few, so the winner need not have the least time.
const winner = data.finished ? candidateWith(data.answer.search.lineage.at(-1)) :
                               passed.reduce((a, b) => b.us < a.us ? b : a, passed[0]);
const winnerTitle = data.finished ? 'Result' : 'Best so far';

function ideaOf(candidate) {
  if (candidate.origin === 'start') return 'The starting kernel';
  if (candidate.origin === 'reference') return 'The reference, as the start';
  return candidate.idea || 'No idea was stated';
}

function gainOf(candidate) {
  return ratio(parentOf(candidate)?.us, candidate.us);
}

function outcomeOf(candidate) {
  return candidate.us ? formatTime(candidate.us) : verdictName(candidate.verdict ?? 'not judged');
}

function classOf(candidate) {
  if (isStart(candidate)) return 'start';
  if (!candidate.us) return candidate.verdict ? 'rejected' : 'start';
  return candidate.origin;
}

// The family's section listens, and shows the candidate.
function openCandidate(candidate) {
  document.dispatchEvent(new CustomEvent('open-candidate', {detail: candidate}));
}

function candidateLink(candidate) {
  return html('button', {class: 'link', click: () => openCandidate(candidate)}, `#${candidate.id}`);
}

function candidatePoint(candidate, x, y) {
  const tell = () =>
      [html('b', {}, `#${candidate.id} · ${outcomeOf(candidate)}`),
       div('clamped', ideaOf(candidate))];
  return {x, y, candidate, tell, open: () => openCandidate(candidate)};
}

function candidateDots(points) {
  const size = points.length > 300 ? 'small' : '';
  return ['rejected', 'start', 'tuner', 'model'].map(kind => {
    return dots(`${kind} ${size}`, points.filter(point => classOf(point.candidate) === kind));
  });
}

function candidateLegend(shown, ...others) {
  const kinds = new Set(shown.map(classOf));
  const names = [['model', 'From a model'], ['tuner', 'From the tuner'], ['rejected', 'Rejected']];
  return legend([...names.filter(([kind]) => kinds.has(kind)), ...others]);
}

// Over the timed cases, as a candidate's time is.
function meanTime(key) {
  return geometricMean(data.answer.cases.map(timed => timed[key]));
}
