@import java.util.List
@import org.ciconia.registry.api.PartyView
@import org.ciconia.registry.overview.Concern
@param org.ciconia.web.admin.Staff staff
@param List<PartyView> parties
@param org.ciconia.registry.overview.Overview.Snapshot overview
@param boolean hasCases
@param org.ciconia.registry.protocol.Protocols protocols
!{var names = parties.stream().collect(java.util.stream.Collectors.toMap(PartyView::name, PartyView::displayName));}
<h2>Needs attention</h2>
@if(overview.concerns().isEmpty())
<p data-all-well>Nothing was found wrong with the enabled parties' metadata, certificates, trust and logins@if(hasCases), or with our own keys and trust lists@endif.</p>
@else
<ul class="concerns">
@for(var concern : overview.concerns())
!{var urgent = concern.urgency() == Concern.Urgency.NOW;}
<li data-concern="${concern.party()} ${concern.code()}">
<span class="tag ${urgent ? "failed" : "warn"}">${urgent ? "Now" : "Soon"}</span>
<div>@if(concern.party().isEmpty())<b>This server</b>@else<a href="/parties/${concern.party()}"><b>${names.getOrDefault(concern.party(), concern.party())}</b></a>@endif: ${concern.message()}
@if(!concern.code().equals(Concern.LOGINS_FAILING))<span class="hint">${concern.fix()}</span>
@elseif(hasCases)<a class="more" href="/cases?party=${concern.party()}">${concern.fix()}</a>@endif</div>
</li>
@endfor
</ul>
@endif
<h2>Logins by outcome</h2>
<div class="charts">
@for(var chart : overview.charts())@template.console.chart(chart = chart)@endfor
</div>
@if(hasCases)<p class="hint">Cancelled logins were ended by the citizen. Refused counts the messages in a party's name that were not accepted.</p>@endif
@if(!overview.failures().isEmpty())
<p class="codes" data-failures>Failed or refused in the last day:
@for(var failure : overview.failures())@template.console.count(count = failure, party = "", linked = hasCases) @endfor</p>
@endif
@template.console.parties(staff = staff, parties = parties, overview = overview, hasCases = hasCases, protocols = protocols)
