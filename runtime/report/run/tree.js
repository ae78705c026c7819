// The family tree: a column for each generation, and a row for each line that ends.

const kMostLabelledRows = 24;

// A parent has a lower id than its children, so no recursion is needed, however deep the tree.
function layOutTree() {
  const nodes = candidates.map(candidate => ({candidate, rows: 0, used: 0}));
  const root = {depth: -1, row: 0, rows: 0, used: 0};
  const parentNode = node => nodes[node.candidate.parent - 1] ?? root;
  for (const node of [...nodes].reverse()) parentNode(node).rows += node.rows ||= 1;
  // The winner's line goes first, and so runs straight along the top.
  const winning = new Set(lineageOf(winner));
  const isWinning = node => winning.has(node.candidate);
  for (const node of [...nodes.filter(isWinning), ...nodes.filter(node => !isWinning(node))]) {
    const parent = parentNode(node);
    node.depth = parent.depth + 1;
    node.row = parent.row + parent.used;
    parent.used += node.rows;
  }
  return {nodes, rows: root.rows, columns: most(nodes.map(node => node.depth)) + 1};
}

function branches(className, points, pointOf) {
  const curves = points.filter(point => point.candidate.parent).map(to => {
    const from = pointOf(parentOf(to.candidate));
    const bend = Math.min(10, to.y - from.y, (to.x - from.x) / 2);
    return `M${from.x} ${from.y}V${to.y - bend}q0 ${bend} ${bend} ${bend}H${to.x}`;
  });
  return svg('path', {class: className, d: curves.join('')});
}

function drawTree({nodes, rows, columns}, selected, width) {
  const hasLabels = rows <= kMostLabelledRows && width / columns >= 105;
  const rowHeight = hasLabels ? 34 : Math.min(14, 420 / rows);
  const columnWidth =
      hasLabels ? Math.min(260, (width - 12) / columns) : (width - 24) / Math.max(columns - 1, 1);
  const points = nodes.map(
      ({candidate, depth, row}) =>
          candidatePoint(candidate, 12 + depth * columnWidth, 24 + row * rowHeight));
  const pointOf = candidate => points[candidate.id - 1];
  const name = ({x, y, candidate}) => {
    return label(
        `tag ${candidate === winner ? 'strong' : ''}`, x + 10, y - 8,
        `#${candidate.id} · ${outcomeOf(candidate)}`);
  };
  const marks = [
    branches('branch', points, pointOf),
    branches('best', lineageOf(selected).map(pointOf), pointOf),
    candidateDots(points),
    svg('circle', {class: 'ring', cx: pointOf(selected).x, cy: pointOf(selected).y, r: 8}),
    hasLabels && points.map(name),
  ];
  return {height: 40 + (rows - 1) * rowHeight, marks, points};
}
