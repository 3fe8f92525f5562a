@param org.ciconia.web.page.View view
@param org.ciconia.node.logout.LoggedOutPage page
<h2>${view.text("loggedout.ended")}</h2>
<ul data-ended>
    @for(var idp : page.ended())<li>${view.text("loggedout.idp-ended", idp.in(view))}</li>@endfor
    <li>${view.text("loggedout.here")}</li>
</ul>
<h2>${view.text("loggedout.open")}</h2>
<ul data-open>
    @for(var idp : page.open())<li><strong>${view.text("loggedout.idp-open", idp.in(view))}</strong></li>@endfor
    <li>${view.text("loggedout.services")}</li>
    @if(page.open().isEmpty() && page.ended().isEmpty())<li>${view.text("loggedout.provider")}</li>@endif
</ul>
<p>${view.text("loggedout.advice")}</p>
@if(page.service().isPresent())
    <p><a class="button" href="${view.link("/logout/return")}">${view.text("loggedout.return", page.service().get().displayName())}</a></p>
@endif
