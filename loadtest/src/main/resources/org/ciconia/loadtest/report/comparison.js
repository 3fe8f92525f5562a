// Draws both runs from `result`, the content of comparison.json.
function runSeries(name, run, color, symbol) {
  const family = run.family === 'both' ? 'ipv6' : run.family;
  const steps = run.steps.filter(step => step.family === family && !step.generatorLimit);
  return [
    {name, type: 'scatter', color, symbol, symbolSize: 9, data: points(steps, 'meanMs')},
    fittedSeries(name, run.curve, color),
    ...(run.knee ? [kneeSeries(run.knee, color, symbol === 'circle' ? 'end' : 'insideEndTop')] : []),
  ];
}

draw('curves', {
  xAxis: offeredAxis(result.before.unit),
  yAxis: timeAxis,
  series: [...runSeries('First', result.before, BLUE, 'circle'), ...runSeries('Second', result.after, ORANGE, 'triangle')],
});
