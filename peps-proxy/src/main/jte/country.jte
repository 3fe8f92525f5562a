@import org.ciconia.node.login.CountryPage
@param org.ciconia.web.page.View view
@param CountryPage page
<p>${view.text("country.intro", view.serviceName(page.service()))}</p>
@if(page.unanswered())
    <p class="error" role="alert">${view.text("country.unanswered")}</p>
@endif
<form method="post" action="${view.link("/login/country")}">
    @template.login(login = page.login())
    <fieldset aria-label="${page.title(view)}">
        @for(var country : CountryPage.sorted(page.countries(), view))
            <label class="choice"><input type="radio" name="country" value="${country.code()}">${view.country(country)}</label>
        @endfor
    </fieldset>
    <button type="submit" name="action" value="continue">${view.text("continue")}</button>
    <button type="submit" name="action" value="cancel" class="secondary">${view.text("cancel")}</button>
</form>
<h2>${view.text("country.missing")}</h2>
@if(!page.below().isEmpty())
    <p data-below-level>${view.text("country.below", String.join(", ", CountryPage.sorted(page.below(), view).stream().map(view::country).toList()))}</p>
@endif
<p>${view.text("country.unconnected")}</p>
<script>$unsafe{org.ciconia.web.page.Scripts.KEEP_CHOICES}</script>
