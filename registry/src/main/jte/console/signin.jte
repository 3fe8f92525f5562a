@param String oidc
@param org.ciconia.web.admin.AdminError error
@if(!error.error().equals("token-needed"))
<p class="error" role="alert">${error.message()}</p>
@endif
@if(!oidc.isEmpty())
<p><a class="button" href="${oidc}">Sign in with your work account</a></p>
@endif
<form method="post" action="/sign-in">
<label for="token">Admin token<span class="hint">It is in the file admin.token, in the data folder.</span></label>
<input type="password" id="token" name="token" autocomplete="off">
<div><button type="submit">Sign in with the token</button></div>
</form>
