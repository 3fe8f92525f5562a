@param org.ciconia.identity.problem.TestReport report
@param boolean values
@param String back
@template.console.report(report = report, values = values)
<p class="hint">Nobody was signed in. ${values ? "The values above are shown only this once." : "The attributes' values were shown once, and are not kept."} The console has the rest of this report.</p>
@if(!back.isEmpty())<p><a class="button" href="${back}">Back to ${report.party()}</a></p>@endif
