// Each timed case's rate under the device's roofs. A task that counts no flops has bytes instead.

const countsFlops = data.workloads.length > 0 && data.workloads.every(({flops}) => flops > 0);

function formatBandwidth(bytesPerSecond) {
  return inUnits(bytesPerSecond, 1e6, ['MB/s', 'GB/s', 'TB/s']);
}

function formatRate(rate) {
  return countsFlops ? inUnits(rate, 1e6, ['MFLOP/s', 'GFLOP/s', 'TFLOP/s', 'PFLOP/s']) :
                       formatBandwidth(rate);
}

function rooflineReadings() {
  const kinds = [
    ['floor', 'Floor', 'floor_us'], ['start', 'Start', 'start_us'],
    ['vendor', 'Vendor', 'vendor_us'], ['model', winnerTitle, 'us']
  ];
  return data.workloads.flatMap(({bytes, flops}, index) => {
    const timed = data.answer.cases[index];
    return kinds.filter(([, , key]) => bytes > 0 && timed[key] > 0).map(([kind, name, key]) => {
      const rate = (countsFlops ? flops : bytes) / timed[key] * 1e6;
      return {kind, name, timed, rate, position: countsFlops ? flops / bytes : bytes};
    });
  });
}

// Where the roof turns flat, and how high it is there. Null if the run did not keep it.
function roofOfDevice() {
  const {bytes_per_second: bandwidth, flops_per_second: peak} = data.roofs;
  if (!bandwidth || (countsFlops && !peak)) return null;
  const memory = `memory ${formatBandwidth(bandwidth)}`;
  if (!countsFlops) return {height: bandwidth, name: memory};
  return {
    height: peak,
    name: `${data.workloads[0].unit} peak ${formatRate(peak)}`,
    ridge: peak / bandwidth,
    memory
  };
}

function roofMarks(roof, box, x, y, leftmost) {
  const top = y(roof.height);
  const name = label('tag end', box.right, top - 8, roof.name);
  if (!roof.ridge) return [line('roof', box.left, top, box.right, top), name];
  const foot = y(roof.height * leftmost / roof.ridge);
  const degrees = Math.atan2(top - foot, x(roof.ridge) - box.left) * 180 / Math.PI;
  const transform = `translate(${box.left} ${foot}) rotate(${degrees})`;
  return [
    svg('path', {class: 'roof', d: `M${box.left} ${foot}L${x(roof.ridge)} ${top}H${box.right}`}),
    svg('text', {class: 'tag', x: 12, y: -7, transform}, roof.memory),
    name,
  ];
}

function drawRoofline(readings, roof, width) {
  const box = {left: countsFlops ? 88 : 70, right: width - 14, top: 22, bottom: 250};
  const positions = [...readings.map(reading => reading.position), roof?.ridge].filter(isPresent);
  const leftmost = least(positions) / 50;
  const rates = [
    ...readings.map(reading => reading.rate), roof?.height,
    roof?.ridge && roof.height * leftmost / roof.ridge
  ].filter(isPresent);
  const x = logScale(leftmost, most(positions) * 12, box.left, box.right);
  const y = logScale(least(rates) / 2, most(rates) * 1.6, box.bottom, box.top);
  const points = readings.map(reading => {
    const {name, rate, timed} = reading;
    const tell = () =>
        [html('b', {}, `${name} · ${formatRate(rate)}`),
         div('', `${caseName(timed)} ${timed.precision}`)];
    return {...reading, x: x(reading.position), y: y(rate), tell};
  });
  const ofKind = kind => points.filter(point => point.kind === kind);
  const stems = groupBy(points, point => point.timed).map(group => {
    const heights = group.map(point => point.y);
    return line('axis', group[0].x, least(heights), group[0].x, most(heights));
  });
  const formatBytes = bytes => inUnits(bytes, 1, ['B', 'kB', 'MB', 'GB']);
  const marks = [
    verticalAxis(box, y, formatRate),
    countsFlops ? horizontalAxis(box, x, significant, 'Flops for each byte that must move') :
                  horizontalAxis(box, x, formatBytes, 'Bytes that must move'),
    roof && roofMarks(roof, box, x, y, leftmost),
    stems,
    ofKind('floor').map(point => line('roof', point.x - 14, point.y, point.x + 14, point.y)),
    ['start', 'vendor', 'model'].map(kind => dots(`${kind} large`, ofKind(kind))),
    data.workloads.length === 1 &&
        ofKind('model').map(
            point => label('tag', point.x + 12, point.y + 10, formatRate(point.rate))),
  ];
  return {height: 292, marks, points};
}

function rooflineCard() {
  const readings = rooflineReadings();
  // A whole program has no count of its bytes.
  if (readings.length === 0) return null;
  const roof = roofOfDevice();
  const kinds = new Map(readings.map(({kind, name}) => [kind === 'floor' ? 'roof' : kind, name]));
  const caveat = !countsFlops && 'In bytes, since the task counts no flops';
  const heading = div('heading', html('h2', {}, 'Roofline'), note(caveat));
  return card(
      'roofline', '', heading, chart('Roofline', width => drawRoofline(readings, roof, width)),
      legend([...kinds]));
}
