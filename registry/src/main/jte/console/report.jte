@param org.ciconia.identity.problem.TestReport report
@param boolean values
<p class="${report.passed() ? report.problem() == null ? "note" : "warning" : "error"}" data-test-passed="${String.valueOf(report.passed())}" data-test-problem="${report.problem()}">
${report.passed() ? "A login like this one would succeed, at level " + report.level() + "." : "A login like this one would fail."} @if(report.problem() != null)(${report.problem()})@endif
</p>
<table>
<tr><th>Check</th><th>Result</th><th>Expected</th><th>Actual</th></tr>
@for(var check : report.checks())
<tr>
<th scope="row">${check.name()}</th>
<td data-label="Result"><span class="tag ${check.result().replace("warning", "warn")}">${check.result()}</span></td>
<td data-label="Expected">${check.expected()}</td>
<td data-label="Actual">${check.actual()}@if(check.fix() != null)<span class="hint"><strong>${check.fix()}</strong> (${check.code()})</span>@endif</td>
</tr>
@endfor
</table>
@if(!report.attributes().isEmpty())
<h2>Attributes received</h2>
<table>
<tr><th>Their name</th>@if(values)<th>Values</th>@endif<th>Mapped to</th></tr>
@for(var attribute : report.attributes())
<tr>
<th scope="row">${attribute.name()}</th>
@if(values)<td data-label="Values">${String.join(" / ", attribute.values())}@if(!attribute.values().containsAll(attribute.readAs()))<span class="hint">Read as ${String.join(" / ", attribute.readAs())}</span>@endif</td>@endif
<td data-label="Mapped to">${attribute.mappedTo() == null ? "Nothing" : attribute.mappedTo()}<span class="hint">${attribute.note()}</span></td>
</tr>
@endfor
</table>
@endif
