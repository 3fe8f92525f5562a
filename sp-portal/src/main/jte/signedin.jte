@param org.ciconia.web.page.View view
@param org.ciconia.portal.service.SignedOutPage page
<p data-still-signed-in>${view.text("signedin.advice")}</p>
@template.signout(view = view, token = page.signOutToken())
<p><a href="${view.link("/")}">${view.text("all-services")}</a></p>
