@import org.ciconia.loadtest.knee.Format
@param org.ciconia.loadtest.report.TwoRuns result
@param String style
@param String script
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Ciconia load report: two runs</title>
<link rel="icon" href="data:,">
<style>$unsafe{style}</style>
</head>
<body>
<header><div>Ciconia load report <span>two runs</span></div></header>
<main>
<h1>${result.summary()}</h1>
<p>The interval covers chance within each run. It does not cover a machine whose speed changed between them.</p>
<h2>Mean time against load</h2>
<div class="chart" id="curves"></div>
@if(!result.hops().isEmpty())
<h2>Time per hop</h2>
<p>${result.greatestChange().orElseThrow()}</p>
<table>
  <tr><th>Request, at each run's lowest rate</th><th>First, ms</th><th>Second</th><th>Change</th></tr>
  @for(var hop : result.hops())
  <tr><td>${hop.server()} ${hop.request()}</td><td>${Format.number(hop.beforeMs())}</td><td>${Format.number(hop.afterMs())}</td><td>${hop.changeMs() > 0 ? "+" : ""}${Format.number(hop.changeMs())}</td></tr>
  @endfor
</table>
@endif
@for(var run : java.util.List.of(result.before(), result.after()))
<h2>The ${run == result.before() ? "first" : "second"} run</h2>
<p>${run.summary()}</p>
<table class="words">
  @for(var fact : run.setUp().entrySet())
  <tr><th>${fact.getKey()}</th><td>${fact.getValue()}</td></tr>
  @endfor
</table>
@endfor
<p class="hint">Charts by Apache ECharts, under the Apache License 2.0.</p>
</main>
<script>$unsafe{script}</script>
</body>
</html>
