@param org.ciconia.web.registry.Rejection rejection
<p class="error" role="alert">${rejection.getMessage()}</p>
@template.console.findings(findings = rejection.findings())
<p><a href="/">Back to the parties</a></p>
