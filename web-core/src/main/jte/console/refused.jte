@param org.ciconia.web.admin.Staff staff
@param org.ciconia.web.registry.Rejection rejection
<p class="error" role="alert">${rejection.getMessage()}</p>
@template.console.findings(findings = rejection.findings())
@if(!staff.name().isEmpty())<p><a href="/">Back to the parties</a></p>@endif
