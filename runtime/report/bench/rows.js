// A row for each kernel, precision and timed case.

const suites = [...new Set(data.tasks.map(task => task.suite))];

function taskName(task) {
  return suites.length > 1 ? `${task.suite}/${task.task}` : task.task;
}

function rowsOfKernel(task, kernel) {
  const name = kernel === task ? taskName(task) : `${taskName(task)}/${kernel.kernel}`;
  // A task that could not be read has no case, and still gets a row.
  const cases = kernel.cases.length > 0 ? kernel.cases : [{scalars: {}}];
  // The first with the most work in its precision, as in the summary.
  const largestLike = timed => {
    return cases.filter(other => other.precision === timed.precision)
        .reduce((a, b) => b.work > a.work ? b : a);
  };
  return cases.map(timed => ({task, kernel, name, timed, isLargest: timed === largestLike(timed)}));
}

const benchRows = data.tasks.flatMap(task => {
  return [task, ...task.also_bench ?? []].flatMap(kernel => rowsOfKernel(task, kernel));
});

function rowTitle({name, timed}) {
  return [name, timed.precision].filter(isPresent).join(' ');
}
