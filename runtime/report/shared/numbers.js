// Arithmetic and its display. An unknown value is null, and shows as a dash.

const kUnknown = '–';

function ratio(above, below) {
  return above > 0 && below > 0 ? above / below : null;
}

function sum(values) {
  return values.includes(null) ? null : values.reduce((total, value) => total + value, 0);
}

function geometricMean(values) {
  if (values.length === 0 || !values.every(value => value > 0)) return null;
  return Math.exp(sum(values.map(Math.log)) / values.length);
}

// Math.max takes its values on the stack, which a long run would overflow.
function most(values) {
  return values.reduce((a, b) => Math.max(a, b), -Infinity);
}

function least(values) {
  return values.reduce((a, b) => Math.min(a, b), Infinity);
}

// Lists of items, the longest first.
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

function unlessUnknown(format) {
  return (value, ...rest) => Number.isFinite(value) ? format(value, ...rest) : kUnknown;
}

const kGrouped = new Intl.NumberFormat('en-US', {maximumFractionDigits: 0});

function significant(value, digits = 3) {
  return value >= 999.5 ? kGrouped.format(value) : value.toPrecision(digits);
}

// `units` go up in thousands from `first`.
function inUnits(value, first, units) {
  const step = Math.floor(Math.log10(Number(value.toPrecision(3)) / first) / 3);
  const index = Math.min(Math.max(step, 0), units.length - 1);
  return `${significant(value / first / 1000 ** index)} ${units[index]}`;
}

const formatCount = unlessUnknown(value => kGrouped.format(value));
const formatTime = unlessUnknown(us => inUnits(us, 1, ['µs', 'ms', 's']));
const formatRatio = unlessUnknown((value, digits) => `${significant(value, digits)}×`);
const formatError = unlessUnknown(value => value === 0 ? '0' : value.toExponential(1));
const formatDollars = unlessUnknown(usd => `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`);
const formatShare =
    unlessUnknown(share => `${share < 0.1 ? (100 * share).toFixed(1) : Math.round(100 * share)}%`);

function withoutTrailingZeros(text) {
  return text.replace(/(\.\d*?)0+(?!\d)/, '$1').replace(/\.(?!\d)/, '');
}

function counted(count, noun, plural = `${noun}s`) {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}
