@import java.util.List
@import org.ciconia.identity.party.Protocol
@import org.ciconia.registry.overview.Concern
@import org.ciconia.registry.party.Traffic
@param org.ciconia.web.admin.Staff staff
@param List<org.ciconia.registry.api.PartyView> parties
@param org.ciconia.registry.overview.Overview.Snapshot overview
@param boolean hasCases
@param org.ciconia.registry.protocol.Protocols protocols
!{var troubled = overview.troubled();}
@for(var group : List.of(List.of("idp", "Identity providers", "Add an identity provider"), List.of("sp", "Service providers", "Add a service provider"), List.of("peer", "Other countries' nodes", "Add a node")))
!{var members = parties.stream().filter(party -> party.kind().equals(group.get(0))).toList();}
<h2>${group.get(1)}</h2>
@if(!members.isEmpty())
<table class="parties">
<tr><th>Name</th><th>State</th><th>Profile and level</th><th>Logins in the last day</th></tr>
@for(var party : members)
!{var traffic = overview.traffic().getOrDefault(party.name(), Traffic.NONE);}
<tr data-party="${party.name()}">
<td><a href="/parties/${party.name()}">${party.displayName()}</a><span class="hint">${party.name()}, ${party.country()}</span></td>
<td>@if(!party.enabled())<span class="tag">Not enabled</span>
@elseif(troubled.containsKey(party.name()))<span class="tag ${troubled.get(party.name()) == Concern.Urgency.NOW ? "failed" : "warn"}">Needs attention</span>
@else<span class="tag passed">Enabled</span>@endif</td>
<td data-label="Profile and level">${party.profile()}, ${party.level()}</td>
<td data-label="In the last day">${traffic.successes()} succeeded
@for(var failure : traffic.failures().entrySet())<span class="hint">@template.console.count(count = failure, party = party.name(), linked = hasCases)</span>@endfor
@for(var refusal : traffic.refused().entrySet())<span class="hint">@template.console.count(count = refusal, party = party.name(), linked = hasCases) in its name</span>@endfor
</td>
</tr>
@endfor
</table>
@elseif(!staff.admin())
<p>There are none.</p>
@endif
@if(staff.admin())
<a class="button secondary" href="/new/${group.get(0)}">${group.get(2)}</a>
@if(protocols.include(Protocol.OIDC) && !group.get(0).equals("peer"))<a class="button secondary" href="/new/${group.get(0)}/oidc">${group.get(0).equals("idp") ? "Add an OpenID provider" : "Add an OpenID Connect client"}</a>@endif
@if(protocols.include(Protocol.WALLET) && group.get(0).equals("idp"))<a class="button secondary" href="/new/idp/wallet">Add a wallet scheme</a>@endif
@endif
@endfor
<p class="onward"><a href="/removed">Removed parties</a></p>
