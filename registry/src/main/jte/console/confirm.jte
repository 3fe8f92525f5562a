@import java.util.List
@import org.ciconia.registry.api.PartyView
@param org.ciconia.web.admin.Staff staff
@param String name
@param String action
@param int version
@param boolean enabled
@param boolean removed
@param List<PartyView.Partner> partners
@param List<PartyView.Change> unseen
!{var url = "/parties/" + name + "/" + action + "?version=" + version;}
@template.console.unseen(changes = unseen)
@if(removed)
<p>It has been removed.</p>
@elseif(action.equals(enabled ? "enable" : "disable"))
<p>${enabled ? "It is enabled already." : "It is not enabled, so there is nothing to do."}</p>
@elseif(action.equals("enable"))
<p>Citizens will be able to reach it.</p>
@template.console.action(staff = staff, url = url, label = "Enable", first = true)
@elseif(action.equals("refresh"))
<p>If the fetch fails, the present copy stays.</p>
@template.console.action(staff = staff, url = url, label = "Fetch metadata now", first = true)
@else
<p>${enabled ? "Logins with it will stop at once, also those under way." : "It is not enabled, so no login depends on it now."} ${action.equals("remove") ? "Its history is kept, and you can restore it." : "You can enable it again at any time."}</p>
@template.console.affected(partners = partners)
@template.console.action(staff = staff, url = url, label = action.equals("remove") ? "Remove" : "Disable", first = true)
@endif
<p><a href="/parties/${name}">Back to ${name}</a></p>
