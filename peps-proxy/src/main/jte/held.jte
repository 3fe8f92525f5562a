@param org.ciconia.web.page.View view
@param org.ciconia.identity.model.Identity identity
@param java.util.List<org.ciconia.identity.model.Attribute> attributes
@param String heading
@if(!attributes.isEmpty())
    <h2>${view.text(heading)}</h2>
    <dl>
        @for(var attribute : attributes)
            <div><dt>${view.label(attribute)}</dt><dd>@for(var value : identity.attributes().get(attribute))<span>${view.value(attribute, value)}</span>@endfor@if(attribute.plain().equals(org.ciconia.identity.model.Attribute.IDENTIFIER))<span class="hint">${view.text("values.identifier")}</span>@endif</dd></div>
        @endfor
    </dl>
@endif
