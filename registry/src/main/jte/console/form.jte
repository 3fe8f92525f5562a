@import java.util.List
@import org.ciconia.registry.console.Draft
@import org.ciconia.identity.party.Field
@param org.ciconia.web.admin.Staff staff
@param org.ciconia.registry.console.PartyForm form
@param Draft draft
@param String token
@param boolean isNew
@param List<org.ciconia.registry.api.PartyView.Change> unseen
@param List<String> attributes
!{var reason = draft.reason();}
@if(reason.error() != null)
<p class="error" role="alert">Nothing was saved. ${reason.error().message()}</p>
@template.console.findings(findings = reason.error().findings())
@elseif(reason.cause() == Draft.Cause.CHECKED)
<p class="note" role="status">Nothing was saved yet. ${reason.findings().isEmpty() ? "Nothing was found wrong." : "The check found this:"}</p>
@template.console.findings(findings = reason.findings())
@elseif(reason.cause() == Draft.Cause.CONFLICT)
<p class="error" role="alert">Nothing was saved, because another change came first. The form below now has that change, with yours on top. Look it over, and save again.</p>
@if(!reason.clashes().isEmpty())<p class="error" data-clashes>You both changed: ${String.join(", ", reason.clashes())}. Saving puts yours in place of theirs.</p>@endif
@elseif(reason.cause() == Draft.Cause.SESSION_ENDED)
<p class="error" role="alert">Nothing was saved, because your session had ended. Here is your form, to save again.</p>
@elseif(reason.cause() == Draft.Cause.NO_LONGER_KEPT)
<p class="error" role="alert">What was typed here is no longer kept, as that is done only for a day.</p>
@endif
@template.console.unseen(changes = unseen)
<form method="post" action="${draft.url()}" enctype="multipart/form-data">
<input type="hidden" name="formToken" value="${staff.formToken()}">
@if(reason.error() != null && reason.error().needsConfirmation())
<label class="choice"><input type="checkbox" name="confirm" value="true">I mean this, and know that it cannot be undone.</label>
@endif
@if(isNew)
@template.console.field(form = form, field = Field.NAME, attributes = attributes)
@endif
@if(Field.METADATA.appliesTo(form.kind()))
<label for="metadata">${form.metadataLabel()}<span class="hint">${form.metadataHint()}${isNew ? "" : " Left empty, the present copy stays and is no longer fetched."}</span></label>
<textarea id="metadata" name="metadata" rows="${form.text(Field.METADATA).startsWith("{") ? 14 : 5}" spellcheck="false">${form.text(Field.METADATA)}</textarea>
<label for="file">Or its file</label>
<input type="file" id="file" name="file" multiple>
@endif
@if(!draft.files().isEmpty())
<label class="choice"><input type="checkbox" name="kept" value="${token}" checked><span>Use what you chose before, unless you choose another file:
@for(var file : draft.files())<span class="hint">${file.name()}${file.content() == null ? ", which could not be kept. Choose it again." : ""}</span>@endfor</span></label>
@endif
@for(var field : form.fields(true))
@template.console.field(form = form, field = field, attributes = attributes)
@endfor
<details open="${form.usesFurtherFields() || reason.error() != null}">
<summary>More settings</summary>
@for(var field : form.fields(false))
@template.console.field(form = form, field = field, attributes = attributes)
@endfor
</details>
<button type="submit">${isNew ? "Save as a draft" : "Save"}</button>
<button type="submit" class="secondary" name="check" value="true">Check without saving</button>
</form>
@if(!isNew)<p><a href="/parties/${form.text(Field.NAME)}">Back to ${form.text(Field.NAME)}</a></p>@endif
