@param org.ciconia.web.page.View view
@param org.ciconia.web.page.ProblemPage page
<p>${page.advice(view)}</p>
@if(page.retry() != null)
<p><a class="button" href="${page.retry()}">${view.text("problem.retry")}</a></p>
@endif
<p class="note" data-problem="${page.code()}" data-reference="${page.reference()}">
${view.text("problem.reference")} <strong>${page.reference()}</strong> (${page.code()})
</p>
