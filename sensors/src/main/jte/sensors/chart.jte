@param org.ciconia.sensors.page.chart.Chart chart
@param org.ciconia.sensors.text.Texts texts
<figure id="${chart.id()}">
<figcaption>${chart.title()}</figcaption>
@if(chart.traces().isEmpty())
<p class="hint">${texts.get("no-readings")}</p>
@else
<%-- The outer picture has no scale of its own, so its labels keep their size at any width. Only the inner one stretches. --%>
<svg class="plot" role="img" aria-label="${chart.description()}">
@for(var mark : chart.times())
<g class="${mark.minor() ? "time minor" : "time"}"><line x1="${mark.percent()}" x2="${mark.percent()}" y2="100%"></line><text x="${mark.percent()}" y="100%" dy="20">${mark.label()}</text></g>
@endfor
@for(var mark : chart.values())
<g class="value"><line y1="${mark.percent()}" y2="${mark.percent()}" x2="100%"></line><text x="-8" y="${mark.percent()}" dy="4">${mark.label()}</text></g>
@endfor
<svg viewBox="${chart.viewBox()}" preserveAspectRatio="none">
@for(var trace : chart.traces())
<path class="${trace.style()}" d="${trace.path()}"></path>
@if(!trace.lone().isEmpty())<path class="${trace.style()} lone" d="${trace.lone()}"></path>@endif
@endfor
</svg>
</svg>
<ul class="legend">
@for(var trace : chart.traces())
<li><svg width="26" height="12" aria-hidden="true"><path class="${trace.style()}" d="${trace.style().equals("dots") ? "M6 6h0M13 6h0M20 6h0" : "M2 6h22"}"></path></svg>${trace.label()}</li>
@endfor
</ul>
@endif
</figure>
