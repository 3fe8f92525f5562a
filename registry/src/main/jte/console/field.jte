@import org.ciconia.saml.party.Field
@import org.ciconia.registry.console.PartyForm
@param PartyForm form
@param Field field
<label for="${field.key()}">${PartyForm.label(field)}<span class="hint">${field.help()}${field.type() == Field.Type.LIST ? " One on each line." : ""}</span></label>
@if(!field.choices().isEmpty())
<select id="${field.key()}" name="${field.key()}">
<option value="">(default)</option>
@for(var choice : field.choices())<option selected="${choice.equals(form.text(field))}">${choice}</option>@endfor
</select>
@elseif(field.type() == Field.Type.LIST || field == Field.SIGNER)
<textarea id="${field.key()}" name="${field.key()}" rows="3" spellcheck="false">${form.text(field)}</textarea>
@else
<input type="text" id="${field.key()}" name="${field.key()}" value="${form.text(field)}">
@endif
