@param java.util.List<org.ciconia.identity.problem.Finding> findings
@for(var finding : findings)
<p class="${finding.severity()}" data-finding="${finding.code()}">${finding.message()}<span class="hint">${finding.fix()} (${finding.severity()}: ${finding.code()})</span></p>
@endfor
