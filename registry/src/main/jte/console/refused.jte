@param org.ciconia.web.admin.Staff staff
@param org.ciconia.web.admin.AdminError error
@param String again = ""
<p class="error" role="alert">${error.message()}</p>
@template.console.findings(findings = error.findings())
@if(error.needsConfirmation())@template.console.action(staff = staff, url = again, label = "Do it all the same")@endif
@if(!staff.name().isEmpty())<p><a href="/">Back to the parties</a></p>@endif
