@import org.ciconia.saml.party.Field
@param org.ciconia.web.admin.Staff staff
@param org.ciconia.registry.console.PartyForm form
@param int version
@param java.util.Optional<org.ciconia.web.admin.AdminError> error
@if(error.isPresent())
<p class="error" role="alert">${error.get().message()}</p>
@template.console.findings(findings = error.get().findings())
@endif
<form method="post" enctype="multipart/form-data">
<input type="hidden" name="formToken" value="${staff.formToken()}">
@if(error.isPresent() && error.get().needsConfirmation())
<label class="choice"><input type="checkbox" name="confirm" value="true">I mean this, and know that it cannot be undone. Any file must be chosen again.</label>
@endif
@if(version == 0)
@template.console.field(form = form, field = Field.NAME)
@else
<input type="hidden" name="version" value="${version}">
<input type="hidden" name="name" value="${form.text(Field.NAME)}">
@endif
<label for="metadata">Metadata<span class="hint">Paste the XML, or give its URL to have it kept current.${version > 0 ? " Left empty, the present copy stays and is no longer fetched." : ""}</span></label>
<textarea id="metadata" name="metadata" rows="5" spellcheck="false">${form.text(Field.METADATA)}</textarea>
<label for="file">Or its file</label>
<input type="file" id="file" name="file" multiple>
@for(var field : form.fields(true))
@template.console.field(form = form, field = field)
@endfor
<details open="${form.usesFurtherFields() || error.isPresent()}">
<summary>More settings</summary>
@for(var field : form.fields(false))
@template.console.field(form = form, field = field)
@endfor
</details>
<button type="submit">${version == 0 ? "Save as a draft" : "Save"}</button>
</form>
