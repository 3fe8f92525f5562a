package org.ciconia.web.registry;

import java.io.File;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.ciconia.fetch.AddressRule;
import org.ciconia.fetch.Network;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How metadata is fetched.
 *
 * @param allow addresses and ranges that are not public, and may be contacted all the same
 * @param ca a PEM file of further authorities to trust
 */
@ConfigurationProperties("ciconia.fetch")
public record FetchSettings(
        @DefaultValue List<String> allow,
        @Nullable URI proxy,
        @Nullable File ca,
        @DefaultValue("30s") Duration timeout,
        @DefaultValue("1h") Duration refresh) {
    private static final Duration RETRY = Duration.ofMinutes(5);
    private static final Duration LEAST_CACHE_DURATION = Duration.ofMinutes(1);

    public FetchSettings {
        Settings.read(allow, AddressRule::allowing, "ciconia.fetch.allow");
        Settings.check(
                proxy == null || WebUrls.parse(proxy.toString()).isPresent(),
                "ciconia.fetch.proxy must be a URL such as http://proxy.example:3128");
        Settings.check(
                ca == null || !Pem.certificates(ca.toPath()).isEmpty(), "ciconia.fetch.ca must hold a certificate");
        Settings.check(
                timeout.toSeconds() > 0 && refresh.toSeconds() > 0,
                "ciconia.fetch.timeout and refresh must be at least 1s");
    }

    public Network network() {
        return new Network(
                AddressRule.allowing(allow), proxy, ca == null ? List.of() : Pem.certificates(ca.toPath()), timeout);
    }

    /** As often as the publisher asks, and half way to its end at the latest, so that a failure leaves time to try again. */
    Instant nextAfterSuccess(Instant now, Optional<Instant> validUntil, Optional<Duration> cacheDuration) {
        Duration half =
                validUntil.map(end -> Duration.between(now, end).dividedBy(2)).orElse(refresh);
        Duration asked = Collections.max(List.of(cacheDuration.orElse(refresh), LEAST_CACHE_DURATION));
        return now.plus(Collections.min(List.of(refresh, half, asked)));
    }

    Instant nextAfterFailure(Instant now) {
        return now.plus(Collections.min(List.of(refresh, RETRY)));
    }
}
