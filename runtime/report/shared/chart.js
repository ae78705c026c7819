// Scales, axes and marks. A scale maps a value to a pixel, and has the `ticks` to label.

function roundTicks(low, high, count, leastStep = 0) {
  const rough = Math.max((high - low) / count, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough);
  const ticks = [];
  for (let i = Math.ceil(low / step); i * step <= high; ++i) ticks.push(i * step);
  return ticks;
}

function linearScale(high, from, to, leastStep) {
  const scale = value => from + (to - from) * value / high;
  return Object.assign(scale, {ticks: roundTicks(0, high, 7, leastStep)});
}

function logTicks(low, high, count) {
  if (high / low < 8) return roundTicks(low, high, count);
  const decades = Math.log10(high / low);
  const factors = 3 * decades <= count + 1 ? [1, 2, 5] : 2 * decades <= count + 1 ? [1, 3] : [1];
  const stride = Math.ceil(decades / count);
  const ticks = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; ++power) {
    if (power % stride === 0) ticks.push(...factors.map(factor => factor * 10 ** power));
  }
  return ticks.filter(tick => tick >= low && tick <= high);
}

function logScale(low, high, from, to) {
  const scale = value => from + (to - from) * Math.log(value / low) / Math.log(high / low);
  return Object.assign(scale, {ticks: logTicks(low, high, Math.min(6, Math.abs(to - from) / 45))});
}

function line(className, x1, y1, x2, y2) {
  return svg('line', {class: className, x1, y1, x2, y2});
}

function label(className, x, y, text) {
  return svg('text', {class: className, x, y}, text);
}

// One path, since thousands of elements would be slow to lay out.
function dots(className, points) {
  const d = points.map(({x, y}) => `M${x.toFixed(1)} ${y.toFixed(1)}h0`).join('');
  return svg('path', {class: `dots ${className}`, d});
}

function verticalAxis(box, scale, format) {
  return scale.ticks.map(tick => {
    const y = scale(tick);
    const text = withoutTrailingZeros(format(tick));
    return [line('grid', box.left, y, box.right, y), label('tick end', box.left - 8, y + 4, text)];
  });
}

function horizontalAxis(box, scale, format, title) {
  const ticks = scale.ticks.map(tick => {
    const x = scale(tick);
    const text = withoutTrailingZeros(format(tick));
    return [
      line('axis', x, box.bottom, x, box.bottom + 4), label('tick middle', x, box.bottom + 18, text)
    ];
  });
  const caption = label('tick middle', (box.left + box.right) / 2, box.bottom + 37, title);
  return [line('axis', box.left, box.bottom, box.right, box.bottom), ticks, caption];
}

function legend(entries) {
  const entry = ([className, name]) => span('', span(`swatch ${className}`), name);
  return div('legend', entries.filter(isPresent).map(entry));
}

// Tells of the point nearest to the pointer. A point has `x`, `y`, `tell`, and optionally `open`.
function addTooltip(frame, picture, points, distance) {
  const kReach = 28;
  const tooltip = html('div', {class: 'tooltip', hidden: true});
  const nearest = event => {
    const {left, top} = picture.getBoundingClientRect();
    const gap = point => distance(point.x - event.clientX + left, point.y - event.clientY + top);
    const found = points.reduce((a, b) => gap(b) < gap(a) ? b : a, points[0]);
    return found && gap(found) < kReach ? found : null;
  };
  picture.addEventListener('pointermove', event => {
    const point = nearest(event);
    tooltip.hidden = !point;
    picture.style.cursor = point?.open ? 'pointer' : '';
    if (!point) return;
    fill(tooltip, point.tell());
    const left =
        Math.min(point.x - tooltip.offsetWidth / 2, frame.clientWidth - tooltip.offsetWidth);
    tooltip.style.left = `${Math.max(left, 0)}px`;
    tooltip.style.top = `${point.y + 14}px`;
  });
  picture.addEventListener('pointerleave', () => tooltip.hidden = true);
  picture.addEventListener('click', event => nearest(event)?.open?.());
  frame.append(tooltip);
}

// `draw` takes the width, and gives the `height`, the `marks` and the `points`. It is called again
// whenever the width changes, so that text keeps its size.
function chart(description, draw, distance = Math.hypot) {
  const frame = div('chart');
  let drawnWidth = 0;
  const redraw = () => {
    drawnWidth = frame.clientWidth;
    if (drawnWidth === 0) return;
    const {height, marks, points} = draw(drawnWidth);
    const size = {width: drawnWidth, height, viewBox: `0 0 ${drawnWidth} ${height}`};
    const picture = svg('svg', {...size, 'role': 'img', 'aria-label': description}, marks);
    addTooltip(fill(frame, picture), picture, points, distance);
  };
  const follow = () => frame.clientWidth !== drawnWidth && redraw();
  // By then the caller has put the frame on the page.
  queueMicrotask(follow);
  new ResizeObserver(() => requestAnimationFrame(follow)).observe(frame);
  return Object.assign(frame, {redraw});
}
