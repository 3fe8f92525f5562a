@import java.util.List
@import org.ciconia.registry.api.PartyView
@param org.ciconia.web.admin.Staff staff
@param String name
@param int version
@param int to
@param boolean removed
@param boolean oldMetadata
@param boolean choice
@param org.ciconia.registry.party.Rollbacks.Plan plan = null
@param org.ciconia.web.admin.AdminError error = null
@param List<PartyView.Partner> partners
@param List<PartyView.Change> unseen
!{var url = "/parties/" + name + "/rollback?from=" + version + "&to=" + to + "&oldMetadata=";}
!{var changes = plan != null && (removed || !plan.differences().isEmpty());}
@template.console.unseen(changes = unseen)
@if(plan == null)
<p class="error" role="alert">Version ${to} cannot be brought back. ${error.message()}</p>
@template.console.findings(findings = error.findings())
@else
<h2>What would change</h2>
@if(removed)<p>It would be back as in version ${to}, ${plan.next().enabled() ? "and citizens could reach it at once" : "and not enabled"}.</p>@endif
@if(!changes)<p>Nothing would change.</p>@endif
@template.console.differences(differences = plan.differences())
@if(plan.next().justFetched())<p>Its stored metadata is out of date, so it would get what its URL gives now.</p>
@elseif(!plan.keepsFetched() && !plan.next().urls().isEmpty() && (removed || choice))<p>Its stored metadata would be used until its URL has been fetched, which is tried at once.</p>@endif
@endif
@if(choice && oldMetadata)
<p class="warning">The metadata of version ${to} would be put back, and its URL no longer fetched. If the party has dropped those keys, its logins will fail. <a href="${url}false">Keep fetching instead</a></p>
@elseif(choice && (plan == null || plan.keepsFetched()))
<p class="note">Version ${to} had other metadata, but metadata from a URL follows that URL. <a href="${url}true">Put the old metadata back and stop fetching</a></p>
@endif
@if(changes)
@template.console.affected(partners = partners)
@for(var consequence : plan.irreversible())<p class="error">${consequence}</p>@endfor
<form method="post" action="${url}${oldMetadata}">
<input type="hidden" name="formToken" value="${staff.formToken()}">
@if(!plan.irreversible().isEmpty())<label class="choice"><input type="checkbox" name="confirm" value="true" required>I mean this, and know that it cannot be undone.</label>@endif
<button type="submit">${removed ? "Restore" : "Go back to version " + to}</button>
</form>
@endif
<p><a href="/parties/${name}/history">Back to the changes</a></p>
