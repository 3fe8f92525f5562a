@param org.ciconia.web.page.View view
@param org.ciconia.node.logout.ConfirmPage page
<p>${view.text("logout.intro")}</p>
<form method="post" action="${view.link("/logout")}">
    <input type="hidden" name="logout" value="${page.sealed()}">
    <button type="submit">${view.text("logout.confirm")}</button>
</form>
@if(page.service().isPresent())
    <p><a href="${page.service().get().startUrl()}">${view.text("logout.stay", page.service().get().displayName())}</a></p>
@else
    <p>${view.text("logout.close")}</p>
@endif
@if(page.fault().isPresent())
    <p class="note" data-fault="${page.fault().get().code()}" data-reference="${page.fault().get().reference()}">
        ${view.text("logout.fault")} ${view.text("problem.reference")} <strong>${page.fault().get().reference()}</strong> (${page.fault().get().code()})
    </p>
@endif
