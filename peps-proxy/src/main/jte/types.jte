@param org.ciconia.web.page.View view
@param org.ciconia.node.consent.Consent.TypeConsentPage page
<p>${view.text("types.intro", view.service(page.service()))} ${page.valuesFollow() ? view.text("types.values-follow") : ""}</p>
<form method="post" action="${view.link("/consent/types")}">
@template.login(login = page.login())
@if(!page.requirements().required().isEmpty())
<h2>${view.text("types.required")}</h2>
<ul>
@for(var attribute : page.requirements().required())
<li>${view.label(attribute, page.requirements())}</li>
@endfor
</ul>
@endif
@if(!page.requirements().optional().isEmpty())
<fieldset>
<legend>${view.text("types.optional")}</legend>
            <span class="hint">${view.text("types.tick")}</span>
@for(var attribute : page.requirements().optional())
<label class="choice"><input type="checkbox" autocomplete="off" name="optional" value="${attribute.key()}">${view.label(attribute, page.requirements())}</label>
@endfor
</fieldset>
@endif
<button type="submit" name="action" value="continue">${view.text("types.agree")}</button>
<button type="submit" name="action" value="cancel" class="secondary">${view.text("types.refuse")}</button>
</form>
<script>$unsafe{org.ciconia.web.page.Scripts.KEEP_CHOICES}</script>
