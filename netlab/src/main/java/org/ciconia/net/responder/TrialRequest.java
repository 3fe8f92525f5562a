package org.ciconia.net.responder;

import static java.util.Objects.requireNonNullElse;

import org.ciconia.common.CommandFailure;

/** What site A asks of the responder. It names no address: the responder sends only to whoever asked. */
public record TrialRequest(String run, Service service, int seconds, int bytes) {
    public static final int MOST_SECONDS = 3600;

    public enum Service {
        HELLO,
        GOODBYE,
        IPERF,
        PING,
        ECHO,
        REFLECT,
        COUNT,
        ACCEPT
    }

    public TrialRequest {
        run = requireNonNullElse(run, "");
        CommandFailure.unless(
                seconds >= 0 && seconds <= MOST_SECONDS + 60 && bytes >= 0 && bytes <= 65_000,
                "a trial lasts at most an hour, with packets of at most 65,000 bytes");
    }
}
