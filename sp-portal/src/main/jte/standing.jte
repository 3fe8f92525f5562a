@param org.ciconia.web.page.View view
@param org.ciconia.portal.service.StandingPage page
@if(page.level() != null)
<h2 data-still-signed-in>${view.text("signedin.title")}</h2>
<p>${view.text("standing.level", view.level(page.level()))}</p>
@endif
<p><a href="${view.link("/")}">${view.text("all-services")}</a></p>
@if(page.level() != null)@template.signout(view = view, token = page.signOutToken())@endif
