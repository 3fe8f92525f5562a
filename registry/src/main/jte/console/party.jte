@import org.ciconia.registry.console.PartyForm
@import org.ciconia.registry.party.Difference
@import org.ciconia.identity.party.Field
@param org.ciconia.web.admin.Staff staff
@param org.ciconia.identity.party.Definition definition
@param org.ciconia.registry.api.PartyView party
@param org.ciconia.registry.protocol.Submission.Checkup diagnosis
@param java.util.Optional<org.ciconia.identity.problem.TestReport> test
@param boolean testable
@param java.util.Map<String, java.util.List<String>> parts
!{var base = "/parties/" + party.name() + "/";}
<p><span class="tag ${party.enabled() ? "passed" : ""}">${party.enabled() ? "Enabled" : "Not enabled"}</span> ${!party.enabled() ? "Citizens cannot reach it." : diagnosis.findings().stream().anyMatch(found -> found.blocksLogins()) ? "But an error below stops its logins." : "Citizens can reach it."}</p>
!{var seen = "?version=" + party.version();}
@if(staff.admin())
<div>
@if(testable)@template.console.action(staff = staff, url = base + "test", label = "Run a test login", first = true)@endif
@if(party.enabled())<a class="button secondary" href="${base}disable${seen}">Disable</a>@else@template.console.action(staff = staff, url = base + "enable" + seen, label = "Enable")@endif
<a class="button secondary" href="${base}edit">Change</a>
<a class="button secondary" href="${base}check">Check IPv6 and TLS</a>
@if(party.refresh() != null)@template.console.action(staff = staff, url = base + "refresh" + seen, label = "Fetch metadata now")@endif
@if(!party.declared())<a class="button secondary" href="${base}remove${seen}">Remove</a>@endif
</div>
@endif
<h2>Findings</h2>
@if(diagnosis.findings().isEmpty())<p>Nothing was found wrong.</p>@endif
@template.console.findings(findings = diagnosis.findings())
@for(var way : diagnosis.reached())<p class="note">${way}</p>@endfor
@if(!party.toRegister().isEmpty())
<h2>${party.kind().equals("sp") ? "What to set in the client" : "What to register at the provider"}</h2>
<dl data-to-register>
@for(var value : party.toRegister().entrySet())<div><dt>${value.getKey()}</dt><dd><code>${value.getValue()}</code></dd></div>@endfor
</dl>
@elseif(!party.ourMetadata().isEmpty())
<h2>Our metadata, for it to register</h2>
<ul>
@for(var url : party.ourMetadata())<li><code>${url}</code></li>@endfor
@if(party.ourMetadata().size() == 1)<li><a href="/api${base}our-metadata" download="ciconia-metadata.xml">The same as a file</a></li>@endif
</ul>
@endif

<h2>Details</h2>
<dl>
<div><dt>${definition.protocol().nameOfId(definition.kind())}</dt><dd>@for(var id : party.entityIds())<span>${id}</span>@endfor</dd></div>
<div><dt>Profile and level</dt><dd>${party.profile()}, ${party.level()}</dd></div>
@if(party.refresh() != null)
<div><dt>Metadata URL</dt><dd>@for(var url : definition.urls())<span>${url}</span>@endfor</dd></div>
<div><dt>Last fetch</dt><dd data-last-fetch>@if(party.refresh().succeededAt() == null)None has succeeded yet.@else@template.console.time(at = party.refresh().succeededAt())@endif
@if(party.refresh().error() != null)<span class="hint">The latest try failed. ${party.refresh().error()}</span>@endif</dd></div>
@elseif(Field.METADATA.appliesTo(definition.kind()))
<div><dt>Metadata URL</dt><dd>None. Its metadata is a copy, and is not fetched.</dd></div>
@endif
@if(party.validUntil() != null)<div><dt>Metadata valid until</dt><dd>@template.console.time(at = party.validUntil())</dd></div>@endif
@for(var key : party.certificates())
<div><dt>${key.use().equals("anchor") ? "Trust anchor" : "Key for " + key.use()}</dt><dd><span>${key.certificate().key()}, until ${key.certificate().notAfter().toString().substring(0, 10)}: ${key.certificate().subject()}</span><span class="hint">SHA-256 ${key.certificate().sha256()}</span></dd></div>
@endfor
<div><dt>Logins in the last day</dt><dd><span>${party.successes()} succeeded</span>@for(var failure : party.failures().toList())<span class="case"><a href="/cases?party=${party.name()}&amp;code=${failure.getKey()}">${failure.getValue()} × ${failure.getKey()}</a></span>@endfor</dd></div>
<div><dt>Version</dt><dd>${party.version()}: <a href="${base}history">see and undo changes</a></dd></div>
</dl>
@if(party.metadata() != null)
<h2>Metadata</h2>
<dl data-metadata>
@for(var part : parts.entrySet())@if(!part.getValue().isEmpty())<div><dt>${part.getKey()}</dt><dd>@for(var value : part.getValue())<span>${value}</span>@endfor</dd></div>@endif@endfor
</dl>
@endif

<h2>Settings</h2>
<dl data-settings>
<div><dt>Name and kind</dt><dd>${party.name()}, ${party.kind()}</dd></div>
@for(var field : Field.optionsOf(definition.kind()))
@if(!definition.list(field).isEmpty())<div><dt>${PartyForm.label(field)}</dt><dd>@for(var value : Difference.shown(definition, field))<span>${value}</span>@endfor</dd></div>@endif
@endfor
</dl>
<p class="hint">Every other setting has its default.</p>
<h2>Mapping</h2>
@if(!party.mapping().isEmpty())
<table data-mapping>
<tr><th>Their name</th><th>Is our</th></tr>
@for(var mapped : party.mapping())<tr><td>${mapped.theirs()}</td><td data-label="Is our">${mapped.what()} <code>${mapped.ours()}</code></td></tr>@endfor
</table>
@endif
<p class="hint">${party.mapping().isEmpty() ? "It uses the standard names of its profile." : "The standard names of its profile need no mapping."}</p>
@if(test.isPresent())
<h2>Last test login, ${test.get().at().toString().substring(0, 16).replace('T', ' ')} UTC</h2>
@template.console.report(report = test.get(), values = false)
@endif
