@import org.ciconia.identity.party.Field
@import org.ciconia.registry.console.PartyForm
@param PartyForm form
@param Field field
@param java.util.List<String> attributes
@if(field.listsAttributes())
<fieldset class="attributes">
<legend>${PartyForm.label(field)}<span class="hint">${field.help(form.protocol())}</span></legend>
<details open="${!form.text(field).isEmpty()}"><summary>Choose attributes</summary><div>
@for(var name : form.boxes(field, attributes))<label class="choice"><input type="checkbox" name="${field.key()}" value="${name}" checked="${form.lines(field).contains(name)}"><span>${name}</span></label>@endfor
</div></details>
@if(field == Field.ALLOWED_ATTRIBUTES)<label class="choice"><input type="checkbox" name="allowAll" value="true"><span>Allow all, if none is chosen</span></label>@endif
</fieldset>
@else
<label for="${field.key()}">${PartyForm.label(field)}<span class="hint">${field.help(form.protocol())}${field.type() == Field.Type.LIST ? " One on each line." : ""}</span></label>
@if(!field.choices().isEmpty())
<select id="${field.key()}" name="${field.key()}">
<option value="">(default)</option>
@for(var choice : field.choices(form.protocol()))<option value="${choice}" selected="${choice.equals(form.text(field))}">${choice}</option>@endfor
</select>
@elseif(field.type() == Field.Type.LIST || field == Field.SIGNER)
<textarea id="${field.key()}" name="${field.key()}" rows="3" spellcheck="false">${form.text(field)}</textarea>
@elseif(field.isSecret())
<input type="password" id="${field.key()}" name="${field.key()}" value="${form.text(field)}" autocomplete="new-password">
@else
<input type="text" id="${field.key()}" name="${field.key()}" value="${form.text(field)}">
@endif
@endif
@if(field == Field.ATTRIBUTES)
<details class="names"><summary>Our attribute names</summary><ul>@for(var name : attributes)<li><code>${name}</code></li>@endfor</ul></details>
@endif
