package org.ciconia.loadtest.gatling;

import static java.util.Objects.requireNonNullElse;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ciconia.loadtest.measure.Failures;
import org.slf4j.LoggerFactory;

/** Learns from Gatling's log why a request got no answer. A simulation is told only that it failed. */
final class FailureCauses extends AppenderBase<ILoggingEvent> {
    private static final Pattern FAILED = Pattern.compile("Request '\\w+' failed for user (\\d+): (.*)");

    private final Map<Long, String> byUser = new ConcurrentHashMap<>();

    static FailureCauses listening() {
        FailureCauses causes = new FailureCauses();
        Logger log = (Logger) LoggerFactory.getLogger("io.gatling.http.engine.response.DefaultStatsProcessor");
        log.setLevel(Level.DEBUG);
        // At DEBUG this logger also prints whole requests with their passwords, so it must not reach the console.
        log.setAdditive(false);
        log.addAppender(causes);
        causes.start();
        return causes;
    }

    String take(long user) {
        return requireNonNullElse(byUser.remove(user), "no answer");
    }

    @Override
    protected void append(ILoggingEvent event) {
        Matcher failed = FAILED.matcher(event.getFormattedMessage());
        if (failed.lookingAt()) {
            byUser.put(Long.valueOf(failed.group(1)), Failures.nameOf(failed.group(2)));
        }
    }
}
