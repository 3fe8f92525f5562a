// Draws the charts from `result`, the content of result.json.
const BLUE = '#14396b', ORANGE = '#c25e00', GREEN = '#0b6b3a', GREY = '#8a93a0';
const tenths = value => Math.round(value * 10) / 10;
const axis = (name, nameGap, more) => ({type: 'value', name, nameLocation: 'middle', nameGap, ...more});
const offeredAxis = axis(`Offered ${result.unit}s a second`, 28);

function draw(id, option, rows) {
  const place = document.getElementById(id);
  if (!place) return;
  if (rows) place.style.height = `${90 + 34 * rows}px`;
  const chart = echarts.init(place, null, {renderer: 'svg'});
  chart.setOption({
    animation: false,
    color: [BLUE, ORANGE, GREEN, GREY],
    legend: {top: 0},
    // Plain text, as hop names come from the server under test.
    tooltip: {renderMode: 'richText'},
    grid: {left: 40, right: 24, top: 48, bottom: 32, containLabel: true},
    ...option,
  });
  addEventListener('resize', () => chart.resize());
}

const families = [...new Set(result.steps.map(step => step.family))].sort().reverse();
const measured = result.steps.filter(step => step.count > 0);
const points = (steps, field) => steps.filter(step => step[field] !== null).map(step => [tenths(step.offered), tenths(step[field])]);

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

function kneeSeries({rate, low, high}) {
  return {
    type: 'line', data: [], color: GREEN,
    markArea: {silent: true, itemStyle: {opacity: 0.14}, data: [[{xAxis: low}, {xAxis: high}]]},
    markLine: {silent: true, symbol: 'none', label: {formatter: `knee ${tenths(rate)}/s`}, data: [{xAxis: rate}]},
  };
}

draw('latency', {
  xAxis: offeredAxis,
  yAxis: axis('Milliseconds', 52, {type: 'log', minorSplitLine: {show: true}}),
  series: [
    ...stepSeries('Mean', 'meanMs', BLUE), ...stepSeries('p95', 'p95Ms', ORANGE), ...stepSeries('p99', 'p99Ms', GREY),
    {name: 'Fitted mean', type: 'line', color: BLUE, symbol: 'none', data: result.curve.map(at => [tenths(at.rate), tenths(at.meanMs)])},
    ...limitedSeries('meanMs'), ...(result.knee ? [kneeSeries(result.knee)] : []),
  ],
});

const highest = tenths(Math.max(0, ...result.steps.map(step => step.offered)));
draw('throughput', {
  xAxis: offeredAxis,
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
