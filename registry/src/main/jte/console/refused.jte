@param org.ciconia.web.admin.Staff staff
@param org.ciconia.web.admin.AdminError error
@param String again = ""
@param String back = ""
<p class="error" role="alert">${error.message()}</p>
@template.console.findings(findings = error.findings())
@if(error.needsConfirmation())@template.console.action(staff = staff, url = again, label = "Do it all the same")@endif
@if(!back.isEmpty())<p><a href="${back}">${back.equals("/") ? "Back to the overview" : "Back to the party"}</a></p>@endif
