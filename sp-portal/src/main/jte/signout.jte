@param org.ciconia.web.page.View view
@param String token
<form method="post" action="${view.link("/logout")}">
<input type="hidden" name="_csrf" value="${token}">
<button type="submit" class="secondary">${view.text("sign-out")}</button>
</form>
