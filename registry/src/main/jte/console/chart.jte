@import java.util.List
@import org.ciconia.registry.overview.Chart
@import org.ciconia.registry.overview.Chart.Series
@param Chart chart
!{var order = List.of(Series.SUCCEEDED, Series.CANCELLED, Series.REFUSED, Series.FAILED);}
<section data-chart="${chart.span().name()}">
<h3>${chart.span().title} (UTC)</h3>
@if(chart.isEmpty())
<p>No login has ended in this time.</p>
@else
<svg width="100%" height="${Chart.BASE + 22}" role="img" aria-label="${chart.span().title}: a bar chart of logins by outcome. Its totals and a table follow.">
<text x="0" y="${Chart.TOP - 6}">${chart.scale()} per ${chart.span().unitName.toLowerCase(java.util.Locale.ROOT)}</text>
<line x1="0" x2="100%" y1="${Chart.TOP}" y2="${Chart.TOP}"></line>
@for(var box : chart.boxes())<rect class="${box.series().key()}" x="${box.x()}" y="${box.y()}" width="${box.width()}" height="${box.height()}"></rect>@endfor
<line x1="0" x2="100%" y1="${Chart.BASE}" y2="${Chart.BASE}"></line>
@for(var label : chart.labels())<line x1="${label.x()}" x2="${label.x()}" y1="${Chart.BASE}" y2="${Chart.BASE + 5}"></line><text x="${label.x()}" y="${Chart.BASE + 18}">${label.text()}</text>@endfor
</svg>
<ul class="legend">
@for(var series : order)<li class="${series.key()}">${series.label}: ${chart.total(series)}</li>@endfor
</ul>
<details><summary>As a table</summary>
<table class="figures">
<tr><th scope="col">${chart.span().unitName}</th>@for(var series : order)<th scope="col">${series.label}</th>@endfor</tr>
@for(var bar : chart.bars())@if(bar.total() > 0)<tr><th scope="row">${bar.label()}</th>@for(var series : order)<td>${bar.count(series)}</td>@endfor</tr>@endif@endfor
</table>
</details>
@endif
</section>
