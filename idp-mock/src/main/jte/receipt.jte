@param org.ciconia.web.page.View view
@param org.ciconia.mock.wallet.ReceiptPage page
@if(!page.error().isEmpty())
<p class="error" lang="en" data-wallet-error="${page.error()}">${page.error()}<span class="hint">${page.description()}</span></p>
@endif
<p data-wallet-done>${view.text("receipt.next")}</p>
