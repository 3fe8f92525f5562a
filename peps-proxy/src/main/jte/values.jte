@param org.ciconia.web.page.View view
@param org.ciconia.node.consent.Consent.ValueConsentPage page
<p>${view.text("values.intro", view.service(page.service()))}</p>
@if(page.identity().hasRepresentative())
<p data-representative>${view.text("values.acting")}</p>
@endif
<form method="post" action="${view.link("/consent/values")}">
    @template.login(login = page.login())
    <input type="hidden" name="values" value="${page.sealed()}">
    @template.held(view = view, identity = page.identity(), attributes = page.held(true), heading = "types.required")
    @if(!page.choosing())
        @template.held(view = view, identity = page.identity(), attributes = page.held(false), heading = "types.optional")
    @elseif(!page.held(false).isEmpty())
        <fieldset>
            <legend>${view.text("types.optional")}</legend>
            <span class="hint">${view.text("types.tick")}</span>
            @for(var attribute : page.held(false))
                <label class="choice"><input type="checkbox" autocomplete="off" name="optional" value="${attribute.key()}"><span><strong>${view.label(attribute)}</strong>@for(var value : page.identity().attributes().get(attribute))<span class="value">${view.value(attribute, value)}</span>@endfor</span></label>
            @endfor
        </fieldset>
    @endif
    @template.held(view = view, identity = page.identity(), attributes = page.representative(), heading = "values.representative")
<button type="submit" name="action" value="continue">${view.text("values.agree")}</button>
    <button type="submit" name="action" value="cancel" class="secondary">${view.text("values.refuse")}</button>
</form>
<script>$unsafe{org.ciconia.web.page.Scripts.KEEP_CHOICES}</script>
