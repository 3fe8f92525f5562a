@param org.ciconia.net.report.Report report
@param String style
@param String script
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Ciconia network report</title>
<link rel="icon" href="data:,">
<style>$unsafe{style}</style>
</head>
<body>
<header><div>Ciconia network report <span>${report.kind()}</span></div></header>
<main>
<h1>${report.headline()}</h1>
<h2>Diagnoses</h2>
@for(var diagnosis : report.diagnoses())
<p data-diagnosis="${diagnosis.code()}">${diagnosis.message()}</p>
@else
<p>None of the faults that this kind of run looks for.</p>
@endfor
@if(!report.failed().isEmpty())
<h2>Failed parts</h2>
<p class="hint">These count in no figure.</p>
<table class="words">
  @for(var failed : report.failed())
  <tr><td>${failed.at().toString()}</td><td>${failed.trial()}</td><td>${failed.reason()}</td></tr>
  @endfor
</table>
@endif
@for(var table : report.tables())
<h2>${table.title()}</h2>
<p class="hint">${table.hint()}</p>
<table>
  <tr>@for(var column : table.columns())<th>${column}</th>@endfor</tr>
  @for(var row : table.rows())
  <tr>@for(var cell : row)<td>${cell}</td>@endfor</tr>
  @endfor
</table>
@endfor
@for(var chart : report.charts())
<h2>${chart.title()}</h2>
<div class="chart"></div>
@endfor
<h2>Set-up</h2>
<table class="words">
  @for(var fact : report.setUp().entrySet())
  <tr><th>${fact.getKey()}</th><td>${fact.getValue()}</td></tr>
  @endfor
</table>
</main>
<script>$unsafe{script}</script>
</body>
</html>
