@param org.ciconia.web.page.View view
@param org.ciconia.mock.login.PasswordPage page
<p class="warning"><strong>${view.text("password.test")}</strong> ${view.text("password.warning")}</p>
@if(page.wrong())
<p class="error" role="alert">${view.text("password.wrong")}</p>
@endif
<form method="post" action="${view.link("/login")}">
<input type="hidden" name="login" value="${page.login().handle()}">
<label for="username">${view.text("password.username")}</label>
<input type="text" id="username" name="username" value="${page.username()}" autocomplete="off" autocapitalize="none">
<label for="password">${view.text("password.password")}</label>
<input type="password" id="password" name="password" value="${page.password()}" autocomplete="off">
<div>
<button type="submit" name="action" value="continue">${view.text("password.sign-in")}</button>
<button type="submit" name="action" value="cancel" class="secondary">${view.text("cancel")}</button>
</div>
</form>
<h2>${view.text("password.citizens")}</h2>
<dl>
    @for(var citizen : page.listed())
        <div data-username="${citizen.username()}" data-password="${citizen.password()}">
            <dt>${citizen.displayName()}</dt>
            <dd>${citizen.username()} / ${citizen.password()}<span class="hint">${view.text("password.level", citizen.identity().nonNotified() == null ? view.level(citizen.identity().level()) : citizen.identity().nonNotified())}</span>@if(citizen.actsFor() != null)<span class="hint">${view.text("password.acts-for", citizen.subject().displayName())}</span>@endif</dd>
        </div>
    @endfor
</dl>
