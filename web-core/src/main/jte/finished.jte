@param org.ciconia.web.page.View view
@param org.ciconia.web.login.FinishedPage page
<p data-finished>${view.text("finished.advice")}</p>
@if(page.wayBack() == null)
    <p><a class="button" href="${view.link(page.sendPath())}">${view.text("continue")}</a></p>
@else
    @if(!page.wayBack().isEmpty())<p><a class="button" href="${view.keepingLanguage(page.wayBack())}">${view.text("finished.back")}</a></p>@endif
    <%-- Without JavaScript, the answer waits for a button that the citizen may not have pressed. --%>
    <noscript><p><a href="${view.link(page.sendPath())}">${view.text("finished.not-arrived")}</a></p></noscript>
@endif
