// Sources and diffs, from the edits that src/report/source_pool.h describes.

const kContextLines = 3;

// Each line of either text, with its `mark`, and its number `before` and `after` the edits.
function applyEdits(parentLines, edits) {
  const rows = [];
  let before = 0;
  let after = 0;
  for (const edit of edits) {
    if (Array.isArray(edit)) {
      for (const index of edit) rows.push({mark: '+', text: data.lines[index], after: ++after});
      continue;
    }
    for (const text of parentLines.slice(before, before + Math.abs(edit))) {
      rows.push({mark: edit > 0 ? ' ' : '-', text, before: ++before, after: edit > 0 && ++after});
    }
  }
  return rows;
}

function diffOf(candidate) {
  let rows = [];
  for (const step of lineageOf(candidate)) {
    rows = applyEdits(rows.filter(row => row.after).map(row => row.text), step.edits);
  }
  return rows;
}

function codeLine(className, numbers, text) {
  return div(
      `code-line ${className}`, numbers.map(number => html('span', {'data-number': number})),
      html('code', {}, text));
}

function sourceView(rows) {
  return div('code', rows.filter(row => row.after).map(row => codeLine('', [row.after], row.text)));
}

function diffView(rows) {
  const isChange = row => row.mark !== ' ';
  if (!rows.some(isChange)) return note('It is the same as its parent.');
  const lines = [];
  let skipped = 0;
  const markGap = () => {
    if (skipped > 0) lines.push(div('gap', counted(skipped, 'unchanged line')));
    skipped = 0;
  };
  rows.forEach((row, i) => {
    if (!rows.slice(Math.max(i - kContextLines, 0), i + kContextLines + 1).some(isChange)) {
      ++skipped;
      return;
    }
    markGap();
    lines.push(codeLine(
        {'+': 'added', '-': 'dropped', ' ': 'kept'}[row.mark], [row.before, row.after], row.text));
  });
  markGap();
  return div('code', lines);
}
