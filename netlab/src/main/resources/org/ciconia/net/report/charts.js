// Draws `charts`, as result.json lists them.
const axis = (name, nameGap, more) => ({type: 'value', name, nameLocation: 'middle', nameGap, ...more});

function lines({kind, x, y, series}) {
  return {
    legend: {top: 0},
    xAxis: axis(x, 28, kind === 'TIME' ? {type: 'time'} : {}),
    yAxis: axis(y, 44),
    series: series.map(({name, points}, i) => ({
      name, data: points, type: 'line', showSymbol: points.length < 60, symbolSize: 7, lineStyle: {type: i % 2 ? 'dashed' : 'solid'},
    })),
  };
}

function heat({x, y, series: [{name, points}]}) {
  const [columns, rows] = [0, 1].map(i => [...new Set(points.map(point => point[i]))].sort((a, b) => a - b));
  const most = points.reduce((top, point) => Math.max(top, point[2]), 0);
  return {
    xAxis: axis(x, 28, {type: 'category', data: columns}),
    yAxis: axis(y, 32, {type: 'category', data: rows, inverse: true}),
    visualMap: {
      min: 0, max: most, orient: 'horizontal', left: 'center', top: 0,
      text: [`${most.toPrecision(3)} ${name}`, '0'], inRange: {color: ['#c25e00', '#fdf0dc', '#14396b']},
    },
    series: [{type: 'heatmap', progressive: 0, data: points.map(([a, b, value]) => [columns.indexOf(a), rows.indexOf(b), value])}],
  };
}

document.querySelectorAll('.chart').forEach((place, i) => {
  const chart = echarts.init(place, null, {renderer: 'svg'});
  chart.setOption({
    animation: false,
    useUTC: true,
    color: ['#14396b', '#c25e00', '#0b6b3a', '#8a93a0'],
    tooltip: {renderMode: 'richText'},
    grid: {left: 40, right: 24, top: 48, bottom: 32, containLabel: true},
    ...(charts[i].kind === 'HEAT' ? heat : lines)(charts[i]),
  });
  addEventListener('resize', () => chart.resize());
});
