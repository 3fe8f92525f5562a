@param org.ciconia.web.page.View view
@param org.ciconia.portal.login.StepUpPage page
<div data-step-up>
@if(page.held().meets(page.offer().requirements().level()))
    <p>${view.text("stepup.details")}</p>
    <ul>@for(var attribute : page.lacking())<li>${view.label(attribute, page.offer().requirements())}</li>@endfor</ul>
@else
    <p>${view.text("level.needed", view.level(page.offer().requirements().level()))} ${view.text("standing.level", view.level(page.held()))}</p>
@endif
</div>
<form method="post" action="${view.link(page.path().orElseThrow())}">
<button type="submit">${view.text("continue")}</button>
</form>
<p><a href="${view.link("/")}">${view.text("all-services")}</a></p>
@template.signout(view = view, token = page.token())
