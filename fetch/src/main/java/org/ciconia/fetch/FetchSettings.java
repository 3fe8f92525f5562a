package org.ciconia.fetch;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;

/**
 * The settings under {@code ciconia.fetch}. Any of them may be left out.
 *
 * @param allow addresses and ranges that are not public, and may be contacted all the same
 * @param ca a PEM file of further authorities to trust
 */
public record FetchSettings(
        List<String> allow, @Nullable URI proxy, @Nullable File ca, Duration timeout, Duration refresh) {
    private static final Duration RETRY = Duration.ofMinutes(5);
    private static final Duration LEAST_CACHE_DURATION = Duration.ofMinutes(1);

    public FetchSettings {
        List<String> ranges = requireNonNullElse(allow, List.of());
        allow = ranges;
        timeout = requireNonNullElse(timeout, Network.PATIENCE);
        refresh = requireNonNullElse(refresh, Duration.ofHours(1));
        InvalidInput.about("ciconia.fetch.allow", () -> AddressRule.allowing(ranges));
        InvalidInput.unless(
                proxy == null || WebUrls.parse(proxy.toString()).isPresent(),
                "ciconia.fetch.proxy must be a URL such as http://proxy.example:3128");
        InvalidInput.unless(
                ca == null || !Pem.certificates(ca.toPath()).isEmpty(), "ciconia.fetch.ca must hold a certificate");
        InvalidInput.unless(
                timeout.toSeconds() > 0 && refresh.toSeconds() > 0,
                "ciconia.fetch.timeout and refresh must be at least 1s");
    }

    public Network network() {
        return new Network(
                AddressRule.allowing(allow), proxy, ca == null ? List.of() : Pem.certificates(ca.toPath()), timeout);
    }

    /** The next fetch is as soon as the publisher asks, and at the latest half way to the expiry, which leaves time to try again. */
    public Instant nextAfterSuccess(Instant now, Optional<Instant> validUntil, Optional<Duration> cacheDuration) {
        Duration half =
                validUntil.map(end -> Duration.between(now, end).dividedBy(2)).orElse(refresh);
        Duration asked = Collections.max(List.of(cacheDuration.orElse(refresh), LEAST_CACHE_DURATION));
        return now.plus(Collections.min(List.of(refresh, half, asked)));
    }

    public Instant nextAfterFailure(Instant now) {
        return now.plus(Collections.min(List.of(refresh, RETRY)));
    }
}
