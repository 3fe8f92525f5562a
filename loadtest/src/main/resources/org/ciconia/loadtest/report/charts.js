// Draws the charts from `result`, the content of result.json.

const families = [...new Set(result.steps.map(step => step.family))].sort().reverse();
const measured = result.steps.filter(step => step.count > 0);

function stepSeries(name, field, color) {
  return families.map((family, i) => ({
    name: families.length > 1 ? `${name}, ${family}` : name,
    type: 'scatter', color, symbol: i ? 'emptyCircle' : 'circle', symbolSize: 9,
    data: points(measured.filter(step => step.family === family && !step.generatorLimit), field),
  }));
}

function limitedSeries(field) {
  const data = points(measured.filter(step => step.generatorLimit), field);
  const cross = 'path://M0,2L2,0L5,3L8,0L10,2L7,5L10,8L8,10L5,7L2,10L0,8L3,5Z';
  return data.length ? [{name: 'Generator-limited', type: 'scatter', color: GREY, symbol: cross, data}] : [];
}

draw('latency', {
  xAxis: offeredAxis(result.unit),
  yAxis: timeAxis,
  series: [
    ...stepSeries('Mean', 'meanMs', BLUE), ...stepSeries('p95', 'p95Ms', ORANGE), ...stepSeries('p99', 'p99Ms', GREY),
    fittedSeries('Fitted mean', result.curve, BLUE),
    ...limitedSeries('meanMs'), ...(result.knee ? [kneeSeries(result.knee, GREEN, 'end')] : []),
  ],
});

const highest = tenths(Math.max(0, ...result.steps.map(step => step.offered)));
draw('throughput', {
  xAxis: offeredAxis(result.unit),
  yAxis: axis('Achieved a second', 44),
  series: [
    ...stepSeries('Achieved', 'achieved', BLUE), ...limitedSeries('achieved'),
    {name: 'Keeping up', type: 'line', color: GREY, symbol: 'none', lineStyle: {type: 'dashed'}, data: [[0, 0], [highest, highest]]},
  ],
});

const bars = (name, color, data, more) => ({name, type: 'bar', color, data, label: {show: true, position: 'right'}, ...more});

draw('hops', {
  xAxis: axis('Milliseconds', 28),
  yAxis: {type: 'category', inverse: true, data: result.hops.map(hop => `${hop.server}  ${hop.request.slice(0, 50)}`)},
  series: [
    bars('At the lowest rate', GREY, result.hops.map(hop => tenths(hop.idleMs))),
    bars('Under load', BLUE, result.hops.map(hop => tenths(hop.loadedMs))),
  ],
}, result.hops.length);

const cpu = [...result.cpu].sort((a, b) => a.testOnly - b.testOnly);
const cpuOf = testOnly => cpu.map(row => row.testOnly === testOnly ? tenths(row.msEach) : null);
draw('cpu', {
  xAxis: axis(`CPU milliseconds per ${result.unit}`, 28),
  yAxis: {type: 'category', inverse: true, data: cpu.map(row => row.process)},
  series: [bars('The system', BLUE, cpuOf(false), {stack: 'one'}), bars('Only in the test', GREY, cpuOf(true), {stack: 'one'})],
}, cpu.length);

draw('bursts', {
  xAxis: axis('Requests in the burst', 28),
  yAxis: axis('Milliseconds', 52),
  series: ['Total', 'Connection', 'Processing', 'Waiting'].map(name => ({
    name, type: 'line', lineStyle: {type: name === 'Waiting' ? 'dashed' : 'solid'},
    data: result.bursts.filter(burst => burst.totalMs !== null).map(burst => [burst.requests, tenths(burst[`${name.toLowerCase()}Ms`])]),
  })),
});
