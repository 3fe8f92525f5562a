package org.ciconia.sensors.settings;

import org.ciconia.identity.problem.InvalidInput;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Turns a wrong setting into one sentence at start-up, in place of a stack trace. */
@Order(Ordered.HIGHEST_PRECEDENCE)
class SettingsFailure extends AbstractFailureAnalyzer<InvalidInput> {
    @Override
    protected FailureAnalysis analyze(Throwable failure, InvalidInput cause) {
        return new FailureAnalysis(cause.inOneLine(), "Correct this and start again. See docs/sensors.md.", cause);
    }
}
