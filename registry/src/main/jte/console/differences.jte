@param java.util.List<org.ciconia.registry.party.Difference> differences
@if(!differences.isEmpty())
<ul class="differences">@for(var difference : differences)<li>${difference.text()}</li>@endfor</ul>
@endif
