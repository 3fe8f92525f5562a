@import org.ciconia.loadtest.knee.Format
@import org.ciconia.loadtest.report.Sizing
@param org.ciconia.loadtest.report.Result result
@param String style
@param String script
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Ciconia load report</title>
<link rel="icon" href="data:,">
<style>$unsafe{style}</style>
</head>
<body>
<header><div>Ciconia load report <span>${result.verdict().label()} · ${result.family()}</span></div></header>
<main>
<h1>${result.summary()}</h1>
@if(!result.steps().isEmpty())
<dl class="figures">
  <div><dt>Knee</dt><dd>${result.knee() == null ? "none" : Format.rate(result.knee().rate())}</dd><dd>Mean time is twice its average over all lower rates</dd></div>
  <div><dt>Capacity</dt><dd>${result.capacity() == null ? "not measured" : Format.rate(result.capacity())}</dd><dd>The most that was completed</dd></div>
  <div><dt>Within the objective</dt><dd>${result.objective().rate() == null ? "no rate" : Format.rate(result.objective().rate())}</dd><dd>p95 at most ${Format.number(result.objective().p95Ms())} ms, errors at most ${Format.percent(result.objective().errorShare())}</dd></div>
</dl>
@if(result.bottleneck() != null)
<p><strong>Bottleneck.</strong> ${result.bottleneck().explanation()}</p>
@endif
<h2>Time against load</h2>
<p class="hint">Each point is one step, timed from the planned start. The line is the curve in which the knee is looked for. A cross is a step that measured the generator, and is left out.</p>
<div class="chart" id="latency"></div>
<h2>Achieved against offered rate</h2>
<div class="chart short" id="throughput"></div>
<h2>Errors by cause</h2>
@if(result.errors().isEmpty())
<p>None after the warm-up.</p>
@else
<table>
  <tr><th>Cause</th><th>Count</th></tr>
  @for(var error : result.errors().entrySet())
  <tr><td>${error.getKey()}</td><td>${error.getValue()}</td></tr>
  @endfor
</table>
@endif
@endif
@if(!result.hops().isEmpty())
<h2>Time per hop</h2>
<p class="hint">Milliseconds of each ${result.unit()}. Under load means from 90% of the knee, or of the highest rate, upwards, without the steps that overloaded it.</p>
<div class="chart" id="hops"></div>
@endif
@if(!result.cpu().isEmpty())
<h2>CPU per ${result.unit()}</h2>
<div class="chart" id="cpu"></div>
@endif
@if(result.sizing() != null)
<h2>For a peak of ${Format.rate(result.sizing().peak())}</h2>
<p>${result.sizingInWords()}</p>
@if(!result.sizing().cores().isEmpty())
<table>
  <tr><th>Process</th><th>Cores, each ${Format.percent(Sizing.CORE_LOAD)} busy</th></tr>
  @for(var cores : result.sizing().cores().entrySet())
  <tr><td>${cores.getKey()}</td><td>${Format.number(cores.getValue())}</td></tr>
  @endfor
</table>
@endif
@elseif(result.knee() != null)
<h2>Sizing</h2>
<p>${result.sizingInWords()}</p>
@endif
@if(!result.bursts().isEmpty())
<h2>${result.steps().isEmpty() ? "Bursts" : "Apache alone: bursts on a static page"}</h2>
@if(!result.steps().isEmpty())
<p>${result.burstLimit().summary()}</p>
@endif
<p class="hint">Mean times of N requests sent at once, each on a new connection. Total is connection plus processing; waiting is the part of processing before the first byte.</p>
<div class="chart" id="bursts"></div>
<table>
  <tr><th>N</th><th>Total ms</th><th>Connection</th><th>Processing</th><th>Waiting</th><th>Failed</th><th>Remark</th></tr>
  @for(var burst : result.bursts())
  <tr>@for(var cell : burst.cells())<td>${cell}</td>@endfor<td>${burst.remark()}</td></tr>
  @endfor
</table>
@endif
@if(!result.steps().isEmpty())
<h2>Steps</h2>
<p class="hint">A dash stands for a figure for which the step has too few samples.</p>
<table>
  <tr><th>Phase</th><th>Family</th><th>Offered/s</th><th>Achieved/s</th><th>Mean ms</th><th>p95</th><th>p99</th><th>Count</th><th>Failed</th><th>Remark</th></tr>
  @for(var step : result.steps())
  <tr><td>${step.phase()}</td><td>${step.family()}</td><td>${Format.number(step.offered())}</td><td>${Format.figure(step.achieved())}</td><td>${Format.figure(step.meanMs())}</td><td>${Format.figure(step.p95Ms())}</td><td>${Format.figure(step.p99Ms())}</td><td>${step.count()}</td><td>${step.failed()}</td><td>${step.remark()}</td></tr>
  @endfor
</table>
@endif
<h2>Set-up</h2>
<table class="words">
  @for(var fact : result.setUp().entrySet())
  <tr><th>${fact.getKey()}</th><td>${fact.getValue()}</td></tr>
  @endfor
</table>
<p class="hint">Charts by Apache ECharts, under the Apache License 2.0.</p>
</main>
<script>$unsafe{script}</script>
</body>
</html>
