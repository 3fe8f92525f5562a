@param org.ciconia.web.page.View view
@param org.ciconia.node.login.IdpPage page
<form method="post" action="${view.link("/login/idp")}">
    @template.login(login = page.login())
    @for(var idp : page.idps())
        <button type="submit" name="idp" value="${idp.name()}" class="option">${view.named("party." + idp.name(), idp.displayName())}</button>
    @endfor
    <button type="submit" name="action" value="cancel" class="secondary">${view.text("cancel")}</button>
</form>
