@import java.net.URLEncoder
@import java.nio.charset.StandardCharsets
@import org.ciconia.registry.overview.Dates
@param java.util.List<org.ciconia.registry.cases.Case> cases
@param String party
@param String code
@template.console.lookup()
<h2>Recent cases@if(!party.isEmpty()) of ${party}@endif@if(!code.isEmpty()) with ${code}@endif</h2>
@if(cases.isEmpty())
<p>There are none.</p>
@else
<table class="cases">
<tr><th>Reference and time</th><th>Caused by</th><th>Cause</th></tr>
@for(var one : cases)
<tr data-case="${one.reference()}">
<td><a href="/cases?reference=${one.reference()}">${one.reference()}</a><span class="hint">${Dates.second(one.at())}</span></td>
<td data-label="Caused by">@template.console.blame(one = one)</td>
<td data-label="Cause">${one.cause()}<span class="hint">${one.code()}</span></td>
</tr>
@endfor
</table>
@endif
<p class="onward">
@if(cases.size() == org.ciconia.registry.cases.Cases.PAGE)<a rel="next" href="/cases?party=${URLEncoder.encode(party, StandardCharsets.UTF_8)}&amp;code=${URLEncoder.encode(code, StandardCharsets.UTF_8)}&amp;before=${cases.get(cases.size() - 1).reference()}">Older cases</a>@endif
@if(!party.isEmpty() || !code.isEmpty())<a href="/cases">All recent cases</a>@endif
</p>
