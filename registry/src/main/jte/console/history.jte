@param org.ciconia.web.admin.Staff staff
@param String name
@param java.util.List<org.ciconia.registry.api.PartyView.Change> changes
<table>
<tr><th>Version</th><th>When (UTC)</th><th>Who</th><th>What</th><td></td></tr>
@for(var change : changes)
<tr>
<td>${change.version()}</td><td>${change.at().toString().substring(0, 19).replace('T', ' ')}</td><td>${change.actor()}</td><td>${change.action()}</td>
<td>@if(change != changes.get(0))@template.console.action(staff = staff, url = "/parties/" + name + "/rollback?from=" + changes.get(0).version() + "&to=" + change.version(), label = "Go back to version " + change.version())@endif</td>
</tr>
@endfor
</table>
