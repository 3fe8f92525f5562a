package org.ciconia.web.settings;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Turns a wrong setting into one sentence at start-up, in place of a stack trace. */
class SettingsFailureAnalyzer extends AbstractFailureAnalyzer<IllegalArgumentException> {
    @Override
    protected FailureAnalysis analyze(Throwable failure, IllegalArgumentException cause) {
        return new FailureAnalysis(cause.getMessage(), "Correct this and start again. See docs/settings.md.", cause);
    }
}
