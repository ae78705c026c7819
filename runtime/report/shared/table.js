// A table that sorts by any column, and makes elements only for the rows that are asked for.
// A column has a `name`, a `value` to sort by, and optionally a `cell` to show and a `class`.

const kCollator = new Intl.Collator('en', {numeric: true});

function numberColumn(name, value, format) {
  return {name, value, cell: row => format(value(row)), class: 'number'};
}

// Unknown values come last in either direction.
function sortedBy(rows, column, direction) {
  const compare = (a, b) => {
    if (!isPresent(a) || !isPresent(b)) return isPresent(b) - isPresent(a);
    return direction * (typeof a === 'string' ? kCollator.compare(a, b) : a - b);
  };
  return rows.map(row => [column.value(row), row])
      .sort((a, b) => compare(a[0], b[0]))
      .map(([, row]) => row);
}

function sortableTable(columns, rows, firstRows = 500) {
  let sorting = null;
  let direction = 1;
  let shown = firstRows;
  const body = html('tbody');
  const footer = div('more');

  const cell = (column, row) =>
      html('td', {class: column.class}, (column.cell ?? column.value)(row));
  const showMore = () => {
    shown += 500;
    draw();
  };
  const draw = () => {
    const visible = (sorting ? sortedBy(rows, sorting, direction) : rows).slice(0, shown);
    fill(body, visible.map(row => html('tr', {}, columns.map(column => cell(column, row)))));
    const more = html('button', {click: showMore}, 'Show more');
    fill(
        footer, rows.length === 0 && 'Nothing matches.',
        rows.length > shown && [`${formatCount(shown)} of ${formatCount(rows.length)}`, more]);
  };
  const sortBy = (column, index) => {
    direction = sorting === column ? -direction : 1;
    sorting = column;
    headings.forEach(heading => heading.removeAttribute('aria-sort'));
    headings[index].setAttribute('aria-sort', direction > 0 ? 'ascending' : 'descending');
    draw();
  };
  const headings = columns.map((column, index) => {
    const button = html('button', {click: () => sortBy(column, index)}, column.name);
    return html('th', {class: column.class}, button);
  });

  draw();
  const table = html('table', {}, html('thead', {}, html('tr', {}, headings)), body);
  const setRows = others => {
    rows = others;
    draw();
  };
  return {element: div('', div('scrolls', table), footer), setRows};
}

// Of rows that have a `timed`, which is one of a result's cases.
function timeColumns() {
  const time = (name, key) => numberColumn(name, row => row.timed[key], formatTime);
  const over = key => row => ratio(row.timed[key], row.timed.us);
  return [
    time('Time', 'us'),
    time('Start', 'start_us'),
    time('Vendor', 'vendor_us'),
    time('Floor', 'floor_us'),
    numberColumn('vs start', over('start_us'), formatRatio),
    numberColumn('vs vendor', over('vendor_us'), formatRatio),
    numberColumn('Of floor', over('floor_us'), formatShare),
    numberColumn('Error', row => row.timed.rel_error, formatError),
  ];
}
