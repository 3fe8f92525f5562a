// What the charts of both reports share.
const BLUE = '#14396b', ORANGE = '#c25e00', GREEN = '#0b6b3a', GREY = '#8a93a0';
const tenths = value => Math.round(value * 10) / 10;
const axis = (name, nameGap, more) => ({type: 'value', name, nameLocation: 'middle', nameGap, ...more});
const offeredAxis = unit => axis(`Offered ${unit}s a second`, 28);
const timeAxis = axis('Milliseconds', 52, {type: 'log', minorSplitLine: {show: true}});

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
    grid: {left: 40, right: 40, top: 48, bottom: 32, containLabel: true},
    ...option,
  });
  addEventListener('resize', () => chart.resize());
}

const points = (steps, field) => steps.filter(step => step[field] !== null).map(step => [tenths(step.offered), tenths(step[field])]);

const fittedSeries = (name, curve, color) =>
  ({name, type: 'line', color, symbol: 'none', data: curve.map(at => [tenths(at.rate), tenths(at.meanMs)])});

function kneeSeries({rate, low, high}, color, position) {
  return {
    type: 'line', data: [], color,
    markArea: {silent: true, itemStyle: {opacity: 0.14}, data: [[{xAxis: low}, {xAxis: high}]]},
    markLine: {silent: true, symbol: 'none', label: {position, formatter: `knee ${tenths(rate)}/s`}, data: [{xAxis: rate}]},
  };
}
