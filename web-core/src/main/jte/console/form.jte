@import org.ciconia.saml.party.Field
@param org.ciconia.web.admin.Staff staff
@param org.ciconia.web.console.PartyForm form
@param int version
@param java.util.Optional<org.ciconia.web.registry.Rejection> rejection
@if(rejection.isPresent())
<p class="error" role="alert">${rejection.get().getMessage()}</p>
@template.console.findings(findings = rejection.get().findings())
@endif
<form method="post" enctype="multipart/form-data">
<input type="hidden" name="formToken" value="${staff.formToken()}">
@if(rejection.isPresent() && rejection.get().needsConfirmation())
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
<details open="${form.usesFurtherFields() || rejection.isPresent()}">
<summary>More settings</summary>
@for(var field : form.fields(false))
@template.console.field(form = form, field = field)
@endfor
</details>
<button type="submit">${version == 0 ? "Save as a draft" : "Save"}</button>
</form>
