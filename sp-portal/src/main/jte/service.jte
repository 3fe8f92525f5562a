@param org.ciconia.web.page.View view
@param org.ciconia.portal.service.ServicePage page
<p>${view.text("service.intro")}</p>
<dl data-signed-in="${page.identity().level().key()}" data-ip-version="${page.ipVersion()}">
@for(var entry : page.identity().attributes().entrySet())
<div><dt>${view.label(entry.getKey())}</dt><dd>@for(var value : entry.getValue())<span data-attribute="${entry.getKey().key()}" data-value="${value}">${view.value(entry.getKey(), value)}</span>@endfor</dd></div>
@endfor
<div><dt>${view.text("service.level")}</dt><dd>${view.level(page.identity().level())}</dd></div>
<div><dt>${view.text("service.ip-version")}</dt><dd>${page.ipVersion()}</dd></div>
</dl>
<p><a href="${view.link("/")}">${view.text("all-services")}</a></p>
@template.signout(view = view, token = page.signOutToken())
