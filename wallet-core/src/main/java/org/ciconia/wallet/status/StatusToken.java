package org.ciconia.wallet.status;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.message.Skew;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.wallet.credential.Chain;
import org.ciconia.wallet.credential.Json;
import org.ciconia.wallet.credential.Jws;
import org.ciconia.wallet.party.PidIssuer;

/**
 * A status list that its issuer has signed.
 *
 * @param keep how long it may be used without fetching it again
 */
record StatusToken(StatusList list, Duration keep) {
    static final String TYPE = "statuslist+jwt";

    private static final Duration USUAL = Duration.ofMinutes(5);
    private static final Duration LONGEST = Duration.ofHours(1);
    private static final Duration SHORTEST = Duration.ofSeconds(1);

    static StatusToken verify(String text, URI uri, PidIssuer issuer, Skew skew) {
        Instant now = skew.clock().instant();
        Jws token = Jws.parse("the status list", text);
        token.requireType(TYPE, ErrorCode.PID_STATUS_UNKNOWN);
        Chain chain = Chain.of(token);
        chain.requireStatusSignerOf(issuer, now);
        token.requireSignedBy(
                chain.signer().getPublicKey(), "the first certificate in its x5c", ErrorCode.PID_STATUS_UNKNOWN);
        Json claims = token.claims();
        if (!claims.text("sub").equals(Optional.of(uri.toString()))) {
            throw Json.invalid("a status list whose sub is the URI that the PID names", "another");
        }
        requireCurrent(claims, uri, skew);
        return new StatusToken(
                StatusList.of(claims.object("status_list").orElseThrow(() -> claims.lacks("status_list"))),
                keepOf(claims, now));
    }

    private static void requireCurrent(Json claims, URI uri, Skew skew) {
        skew.requireBegun("the status list's iat", claims.time("iat").orElseThrow(() -> claims.lacks("iat")));
        claims.time("nbf").ifPresent(start -> skew.requireBegun("the status list's nbf", start));
        claims.time("exp").ifPresent(end -> skew.requireNotEnded("the status list's exp", end));
        // Anyone on the way could otherwise answer for ever with a list from before a revocation.
        if (!claims.has("exp") && !"https".equalsIgnoreCase(uri.getScheme())) {
            throw Json.invalid("exp in a status list that comes without TLS", null);
        }
    }

    private static Duration keepOf(Json claims, Instant now) {
        // It is a number of seconds as a time is, and may have a fraction too.
        Duration ttl = claims.time("ttl")
                .map(seconds -> Duration.between(Instant.EPOCH, seconds))
                .orElse(USUAL);
        Duration left =
                claims.time("exp").map(end -> Duration.between(now, end)).orElse(LONGEST);
        return Collections.max(List.of(SHORTEST, Collections.min(List.of(ttl, left, LONGEST))));
    }
}
