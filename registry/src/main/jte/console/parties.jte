@import java.util.List
@param org.ciconia.web.admin.Staff staff
@param List<org.ciconia.registry.api.PartyView> parties
@for(var group : List.of(List.of("idp", "Identity providers", "Add an identity provider"), List.of("sp", "Service providers", "Add a service provider"), List.of("peer", "Other countries' nodes", "Add a node")))
!{var members = parties.stream().filter(party -> party.kind().equals(group.get(0))).toList();}
<h2>${group.get(1)}</h2>
@if(!members.isEmpty())
<table class="parties">
<tr><th>Name</th><th>State</th><th>Profile and level</th><th>Logins in the last day</th><th>Needs attention</th></tr>
@for(var party : members)
<tr data-party="${party.name()}">
<td><a href="/parties/${party.name()}">${party.displayName()}</a><span class="hint">${party.name()}, ${party.country()}</span></td>
<td><span class="tag ${party.enabled() ? "passed" : ""}">${party.enabled() ? "Enabled" : "Not enabled"}</span></td>
<td>${party.profile()}, ${party.level()}</td>
<td>${party.successes()} succeeded@for(var failure : party.failures().toList())<span class="hint">${failure.getValue()} × ${failure.getKey()}</span>@endfor</td>
<td>
@for(var key : party.certificates())
@if(key.nearExpiry())<span class="tag warn">Certificate until ${key.certificate().notAfter().toString().substring(0, 10)}</span>@endif
@endfor
@if(party.refresh() != null && party.refresh().error() != null)<span class="tag warn">Refresh failed</span>@endif
</td>
</tr>
@endfor
</table>
@endif
@if(staff.admin())
<a class="button secondary" href="/new/${group.get(0)}">${group.get(2)}</a>
@endif
@endfor
