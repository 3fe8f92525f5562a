@param org.ciconia.sensors.page.Frame frame
@param org.ciconia.sensors.page.Report report
!{var texts = frame.texts();}
@template.sensors.report(frame = frame, report = report, tables = true, body = @`
@for(var logbook : report.logbooks())
!{var id = "device-" + logbook.source().mac();}
<h3 id="${id}">${report.nameOf(logbook.source())}</h3>
@if(logbook.filledRows().isEmpty())
<p class="hint">${texts.get("no-readings")}</p>
@else
<div class="scroller" role="group" tabindex="0" aria-labelledby="${id}">
<table aria-labelledby="${id}">
<thead><tr><th scope="col">${texts.get("csv.time")}</th>@for(var measure : logbook.measures())<th scope="col">${measure.heading(texts)}</th>@endfor</tr></thead>
<tbody>
@for(var row : logbook.filledRows())
<tr><th scope="row">${report.labelOf(row.time())}</th>@for(var measure : logbook.measures())<td>${row.get(measure).map(value -> measure.number(value, texts)).orElse("–")}</td>@endfor</tr>
@endfor
</tbody>
</table>
</div>
@endif
@endfor
<p class="hint">${texts.get("dash")}</p>
`)
