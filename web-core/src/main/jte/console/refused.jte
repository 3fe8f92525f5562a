@param org.ciconia.web.admin.Staff staff
@param org.ciconia.web.registry.Rejection rejection
@param String again = ""
<p class="error" role="alert">${rejection.getMessage()}</p>
@template.console.findings(findings = rejection.findings())
@if(rejection.needsConfirmation())@template.console.action(staff = staff, url = again, label = "Do it all the same")@endif
@if(!staff.name().isEmpty())<p><a href="/">Back to the parties</a></p>@endif
