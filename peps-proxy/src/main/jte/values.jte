@param org.ciconia.web.page.View view
@param org.ciconia.node.consent.ValueConsentPage page
<p>${view.text("values.intro", page.service().name(), view.country(page.service().country()))}</p>
<dl>
@for(var entry : page.identity().attributes().entrySet())
<div><dt>${view.label(entry.getKey())}</dt><dd>@for(var value : entry.getValue())<span>${view.value(entry.getKey(), value)}</span>@endfor</dd></div>
@endfor
</dl>
<form method="post" action="${view.link("/consent/values")}">
<input type="hidden" name="login" value="${page.handle()}">
<input type="hidden" name="values" value="${page.sealed()}">
<button type="submit" name="action" value="continue">${view.text("values.agree")}</button>
<button type="submit" name="action" value="cancel" class="secondary">${view.text("values.refuse")}</button>
</form>
