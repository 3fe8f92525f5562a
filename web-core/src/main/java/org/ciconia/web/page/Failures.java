package org.ciconia.web.page;

import org.ciconia.saml.exchange.VerifiedResponse;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Status;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives a reference to each login that fails after it has begun, and writes the operator's line under it. */
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    public static Failure record(Refusal refusal) {
        Failure failure = Failure.of(refusal);
        LOG.warn("{} {}", failure.reference(), refusal.getMessage());
        return failure;
    }

    /** For a failure that another party reports. */
    public static Failure record(VerifiedResponse response) {
        Status status = response.status();
        Failure failure = status.failure();
        LOG.info(
                "{} {}: {} answered {}",
                failure.reference(),
                failure.problem().code(),
                response.party().name(),
                status);
        return failure.because(new Refusal(
                failure.problem(), "a success from " + response.party().name(), status));
    }
}
