@param org.ciconia.web.page.View view
@param org.ciconia.node.login.CountryPage page
<p>${view.text("country.intro", page.service().name())}</p>
@if(page.unanswered())
<p class="error" role="alert">${view.text("country.unanswered")}</p>
@endif
<form method="post" action="${view.link("/login/country")}">
<input type="hidden" name="login" value="${page.handle()}">
<fieldset aria-label="${page.title(view)}">
@for(var country : page.sorted(view))
<label class="choice"><input type="radio" name="country" value="${country.code()}">${view.country(country)}</label>
@endfor
</fieldset>
<button type="submit" name="action" value="continue">${view.text("continue")}</button>
<button type="submit" name="action" value="cancel" class="secondary">${view.text("cancel")}</button>
</form>
