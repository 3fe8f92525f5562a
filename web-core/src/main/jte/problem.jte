@param org.ciconia.web.page.View view
@param org.ciconia.web.page.ProblemPage page
@if(page.needed() != null)
<p data-levels>${view.text("level.needed", view.level(page.needed()))} @if(page.held() != null)${view.text("level.held", view.level(page.held()))}@endif</p>
@endif
<p>${page.advice(view)}</p>
@if(page.retry() != null)
<p><a class="button" href="${view.keepingLanguage(page.retry())}" target="${page.retriesInNewTab() ? "_blank" : null}">${view.textOr("retry." + page.code(), "problem.retry")}</a></p>
@endif
<p class="note" data-problem="${page.code()}" data-reference="${page.reference()}">
${view.text("problem.reference")} <strong>${page.reference()}</strong> (${page.code()})
</p>
