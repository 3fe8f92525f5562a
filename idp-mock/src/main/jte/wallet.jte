@import org.ciconia.mock.wallet.WalletFault
@import org.ciconia.mock.wallet.WalletPage
@param org.ciconia.web.page.View view
@param WalletPage page
<p class="warning"><strong>${view.text("password.test")}</strong> ${view.text("wallet.warning")}</p>
@if(page.mistake() != null)
<p class="error" role="alert">${view.text(page.mistake() == WalletPage.Mistake.NOBODY ? "wallet.nobody" : "wallet.too-little")}</p>
@endif
<h2>${view.text("wallet.asker")}</h2>
<p><strong>${page.asker()}</strong>, ${page.request().node()}<span class="hint">${view.text("wallet.certificate", page.request().certifiedName())}</span></p>
<form method="post" action="${view.link("/wallet/present")}" data-test-wallet>
<input type="hidden" name="request" value="${page.handle()}">
<h2>${view.text("wallet.required")}</h2>
<dl>
    @for(var claim : page.request().query().required())
        <div data-claim="${claim.text()}"><dt>${page.label(view, claim)}</dt><dd lang="en">${claim.text()}</dd></div>
    @endfor
</dl>
@if(!page.request().query().optional().isEmpty())
<fieldset>
    <legend>${view.text("wallet.optional")}</legend>
    @for(var claim : page.request().query().optional())
        <label class="choice"><input type="checkbox" name="optional" value="${claim.text()}" checked><span>${page.label(view, claim)} <span class="hint" lang="en">${claim.text()}</span></span></label>
    @endfor
</fieldset>
@endif
<label for="username">${view.text("wallet.citizen")}</label>
<select id="username" name="username" class="wide">
    @for(var citizen : page.listed())
        <option value="${citizen.username()}">${citizen.displayName()} (${citizen.username()})</option>
    @endfor
</select>
<label for="fault">${view.text("wallet.fault")}</label>
<select id="fault" name="fault" class="wide">
    @for(var fault : WalletFault.values())
        <option value="${fault.key()}" selected="${fault == page.fault()}">${fault == WalletFault.NONE ? view.text("wallet.no-fault") : fault.key()}</option>
    @endfor
</select>
<div>
<button type="submit" name="action" value="share">${view.text("wallet.share")}</button>
<button type="submit" name="action" value="decline" class="secondary">${view.text("wallet.decline")}</button>
</div>
</form>
