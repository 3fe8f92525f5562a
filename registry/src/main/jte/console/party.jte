@param org.ciconia.web.admin.Staff staff
@param org.ciconia.registry.api.PartyView party
@param org.ciconia.registry.party.PartyDiagnostics.Result diagnosis
@param java.util.Optional<org.ciconia.identity.problem.TestReport> test
@param boolean testable
!{var base = "/parties/" + party.name() + "/";}
<p><span class="tag ${party.enabled() ? "passed" : ""}">${party.enabled() ? "Enabled" : "Not enabled"}</span> ${party.enabled() ? "Citizens can reach it." : "Citizens cannot reach it."}</p>
<div>
@if(testable)@template.console.action(staff = staff, url = base + "test", label = "Run a test login", first = true)@endif
@template.console.action(staff = staff, url = base + (party.enabled() ? "disable" : "enable"), label = party.enabled() ? "Disable" : "Enable")
@if(staff.admin())<a class="button secondary" href="${base}edit">Change</a>@endif
@template.console.action(staff = staff, url = base + "check", label = "Check IPv6 and TLS")
@if(party.refresh() != null)@template.console.action(staff = staff, url = base + "refresh", label = "Fetch metadata now")@endif
@if(!party.declared())@template.console.action(staff = staff, url = base + "remove", label = "Remove")@endif
</div>
<h2>Findings</h2>
@if(diagnosis.findings().isEmpty())<p>Nothing was found wrong.</p>@endif
@template.console.findings(findings = diagnosis.findings())
@for(var way : diagnosis.reached())<p class="note">${way}</p>@endfor
<h2>What it must register in turn</h2>
<ul>
@for(var url : party.ourMetadata())<li><code>${url}</code></li>@endfor
@if(party.ourMetadata().size() == 1)<li><a href="/api${base}our-metadata" download="ciconia-metadata.xml">The same as a file</a></li>@endif
</ul>
<h2>Details</h2>
<dl>
<div><dt>Entity ID</dt><dd>@for(var id : party.entityIds())<span>${id}</span>@endfor</dd></div>
<div><dt>Profile and level</dt><dd>${party.profile()}, ${party.level()}</dd></div>
@if(party.validUntil() != null)<div><dt>Metadata valid until</dt><dd>${party.validUntil().toString()}</dd></div>@endif
@for(var key : party.certificates())
<div><dt>Key for ${key.use()}</dt><dd><span>${key.certificate().key()}, until ${key.certificate().notAfter().toString().substring(0, 10)}: ${key.certificate().subject()}</span><span class="hint">SHA-256 ${key.certificate().sha256()}</span></dd></div>
@endfor
<div><dt>Logins in the last day</dt><dd><span>${party.successes()} succeeded</span>@for(var failure : party.failures().toList())<span>${failure.getValue()} × ${failure.getKey()}</span>@endfor</dd></div>
<div><dt>Version</dt><dd>${party.version()}: <a href="${base}history">see and undo changes</a></dd></div>
</dl>
@if(test.isPresent())
<h2>Last test login, ${test.get().at().toString().substring(0, 16).replace('T', ' ')} UTC</h2>
@template.console.report(report = test.get(), values = false)
@endif
