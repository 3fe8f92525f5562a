@param org.ciconia.web.admin.Staff staff
@param String name
@param boolean removed
@param java.util.List<org.ciconia.registry.api.PartyView.Change> changes
!{var newest = changes.get(0).version();}
!{var url = "/parties/" + name + "/rollback?from=" + newest + "&to=";}
@if(removed)
<p class="note">It has been removed, and is among the <a href="/removed">removed parties</a>.</p>
@if(staff.admin())<p><a class="button" href="${url}${newest - 1}">Restore</a></p>@endif
@else
<p><a href="/parties/${name}">Back to ${name}</a></p>
@endif
<table class="history">
<tr><th>Version</th><th>When and who</th><th>What</th></tr>
@for(var change : changes)
<tr data-version="${change.version()}">
<td data-label="Version">${change.version()}</td>
<td>@template.console.time(at = change.at())<span class="hint">${change.actor()}</span></td>
<td><strong>${change.action()}</strong>
@template.console.differences(differences = change.differences())
@if(staff.admin() && change.version() != newest && !change.action().endsWith("remove"))<a class="button secondary" href="${url}${change.version()}">Go back to version ${change.version()}</a>@endif
</td>
</tr>
@endfor
</table>
