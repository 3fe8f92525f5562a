@param org.ciconia.web.page.View view
@param org.ciconia.web.page.Page page
<p>${view.text("signedout.advice")}</p>
<p><a href="${view.link("/")}">${view.text("all-services")}</a></p>
