@import org.ciconia.node.source.wallet.WalletPage
@param org.ciconia.web.page.View view
@param WalletPage page
@if(page.standing() instanceof WalletPage.Link link)
    <p>${view.text("wallet.intro", view.service(link.service()))}</p>
    <p><a class="button" data-wallet href="${link.url()}">${view.text("wallet.open")}</a></p>
    <p class="hint">${view.text("wallet.link.advice", link.minutes())}</p>
@elseif(page.standing() instanceof WalletPage.Scan scan)
    @if(scan.early())<p class="error" role="alert">${view.text("wallet.scan.early")}</p>@endif
    <p>${view.text("wallet.intro", view.service(scan.service()))}</p>
    <p class="warning">${view.text("wallet.scan.warning")}</p>
    <svg class="qr" data-qr role="img" aria-label="${view.text("wallet.scan.picture")}" viewBox="0 0 ${scan.code().size()} ${scan.code().size()}" shape-rendering="crispEdges"><rect width="100%" height="100%" fill="#fff"/><path d="${scan.code().path()}" fill="#000"/></svg>
    <p>${view.text("wallet.scan.advice", scan.minutes())}</p>
    <%-- The page never reloads by itself, which would take a screen reader back to its top. --%>
    <p><a class="button" data-scanned href="${view.link(page.path().get() + "&" + WalletPage.SCANNED)}">${view.text("continue")}</a></p>
@else
    <p>${view.text(page.standing().key() + ".advice")}</p>
@endif
@if(page.choices() != null)
    @if(page.isWaiting())<h2>${view.text("wallet.instead")}</h2>@endif
    <form method="post" action="${view.link("/login/wallet")}">
        @template.login(login = page.choices().login())
        @if(!page.isWaiting())
            <button type="submit" name="action" value="again" class="option">${view.text("wallet.again")}</button>
        @elseif(page.standing() instanceof WalletPage.Scan)
            <button type="submit" name="action" value="again" class="option secondary">${view.text("wallet.here")}</button>
        @endif
        @if(page.choices().qr() && !(page.standing() instanceof WalletPage.Scan))
            <button type="submit" name="action" value="qr" class="option secondary">${view.text("wallet.elsewhere")}</button>
        @endif
        @if(page.choices().anotherWay())
            <button type="submit" name="action" value="other" class="option secondary">${view.text("wallet.other")}</button>
        @endif
        <button type="submit" name="action" value="cancel" class="option secondary">${view.text("wallet.cancel")}</button>
    </form>
@elseif(page.testQrPath() != null)
    <p><a href="${view.link(page.testQrPath())}">${view.text("wallet.elsewhere")}</a></p>
@endif
@if(page.standing() instanceof WalletPage.Failed failed)
    <p class="note" data-problem="${failed.error().code()}" data-reference="${failed.reference()}">
    ${view.text("problem.reference")} <strong>${failed.reference()}</strong> (${failed.error().code()})
    </p>
@endif
