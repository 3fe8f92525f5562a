@import java.util.List
@import org.ciconia.registry.cases.Blame
@import org.ciconia.registry.overview.Dates
@param List<org.ciconia.registry.cases.Case> cases
@param List<String> missing
@template.console.lookup()
@for(var one : cases)
<section data-case="${one.reference()}">
<h2>${one.reference()}</h2>
<dl>
<div><dt>Time</dt><dd>${Dates.second(one.at())}</dd></div>
<div><dt>Caused by</dt><dd>@template.console.blame(one = one)
@if(one.blame() == Blame.CLAIMED)<span class="hint">Anyone can send such a message. If a citizen got this in an ordinary login, it was the party's own.</span>
@elseif(one.blame() == Blame.REPORTED)<span class="hint">This node only passed the failure on. If that party runs Ciconia, it knows the same reference.</span>
@elseif(!one.blame().countsAgainstParty() && !one.party().isEmpty())<span class="hint">The message named <a href="/parties/${one.party()}">${one.party()}</a> as its sender.</span>@endif</dd></div>
@if(!one.requester().isEmpty())<div><dt>Login</dt><dd>For <a href="/parties/${one.requester()}">${one.requester()}</a>@if(!one.responder().isEmpty()), through <a href="/parties/${one.responder()}">${one.responder()}</a>@endif</dd></div>@endif
<div><dt>Cause</dt><dd>${one.cause()}
@if(!one.expected().isEmpty())<span class="hint">Expected ${one.expected()}, got ${one.got()}.</span>@endif</dd></div>
<div><dt>Error code</dt><dd><a href="/cases?code=${one.code()}">${one.code()}</a></dd></div>
<div><dt>Fix</dt><dd>${one.fix()}</dd></div>
</dl>
</section>
@endfor
@for(var reference : missing)
<section data-missing="${reference}">
<h2>${reference}</h2>
@if(org.ciconia.identity.problem.Refusal.couldHaveMade(reference))
<p class="warning">This node has no record of that reference.</p>
<p>Unless it was misread, or is older than the audit trail, another server gave it and the failure never came back through this node. Ask on which site the citizen saw it. For the portal or an IdP, search that server's log. For another country's node, ask its help desk.</p>
@else
<p class="warning">That is not one of Ciconia's references, which never have 0, 1, I, L, O or U. Ask the citizen to read it out again.</p>
@endif
</section>
@endfor
<p class="onward"><a href="/cases">All recent cases</a></p>
