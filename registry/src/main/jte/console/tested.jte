@param org.ciconia.identity.problem.TestReport report
@template.console.report(report = report, values = true)
<p class="hint">Nobody was signed in. The values above are not stored, and the console has the rest of this report.</p>
