@param String oidc
@param String problem
@param String next
@if(!problem.isEmpty())
<p class="error" role="alert">${problem}</p>
@endif
@if(next.contains("&draft="))
<p class="note">Your session has ended. Your form is kept, and you get it back once you have signed in.</p>
@endif
@if(!oidc.isEmpty())
<p><a class="button" href="${oidc}">Sign in with your work account</a></p>
@endif
<form method="post" action="/sign-in">
<input type="hidden" name="next" value="${next}">
<label for="token">Admin token<span class="hint">It is in the file admin.token, in the data folder.</span></label>
<input type="password" id="token" name="token" autocomplete="off">
<div><button type="submit">Sign in with the token</button></div>
</form>
