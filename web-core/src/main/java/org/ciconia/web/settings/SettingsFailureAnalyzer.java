package org.ciconia.web.settings;

import org.ciconia.identity.problem.InvalidInput;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Turns a wrong setting into one sentence at start-up, in place of a stack trace. */
class SettingsFailureAnalyzer extends AbstractFailureAnalyzer<InvalidInput> {
    @Override
    protected FailureAnalysis analyze(Throwable failure, InvalidInput cause) {
        return new FailureAnalysis(cause.inOneLine(), "Correct this and start again. See docs/settings.md.", cause);
    }
}
