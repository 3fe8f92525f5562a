@param org.ciconia.web.admin.Staff staff
@param java.util.List<org.ciconia.registry.api.PartyView.Removed> parties
@if(parties.isEmpty())
<p>No party has been removed.</p>
@else
<table>
<tr><th>Name</th><th>Kind</th><th>Removed</th><td></td></tr>
@for(var party : parties)
<tr data-party="${party.name()}">
<td><a href="/parties/${party.name()}/history">${party.displayName()}</a><span class="hint">${party.name()}</span></td>
<td data-label="Kind">${party.kind()}</td>
<td data-label="Removed">@template.console.time(at = party.at())<span class="hint">by ${party.actor()}</span></td>
<td>@if(staff.admin())<a class="button secondary" aria-label="Restore ${party.name()}" href="/parties/${party.name()}/rollback?from=${party.version()}&amp;to=${party.version() - 1}">Restore</a>@endif</td>
</tr>
@endfor
</table>
@endif
<p><a href="/">Back to the overview</a></p>
