@param org.ciconia.web.page.View view
@param org.ciconia.portal.service.HomePage page
@if(page.signOutToken() == null)
<p>${view.text("home.intro")}</p>
<form method="get" action="${view.link("/login")}"><button type="submit">${view.text("home.sign-in")}</button></form>
@else
<p>${view.text("home.signed-in")}</p>
@endif
<h2>${view.text("home.services")}</h2>
<ul class="list">
@for(var offer : page.services())
<li>
<a href="${view.link(offer.path())}" data-level="${offer.requirements().level().key()}">${offer.name(view)}</a>
<span class="hint">${offer.description(view)} ${view.text("home.level", view.level(offer.requirements().level()))}</span>
</li>
@endfor
</ul>
@if(page.signOutToken() != null)
@template.signout(view = view, token = page.signOutToken())
@endif
