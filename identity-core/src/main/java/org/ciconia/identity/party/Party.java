package org.ciconia.identity.party;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.LoginRequest.Service;

/** Someone we exchange messages with. Each protocol has a type of its own, with that protocol's settings. */
public interface Party {
    /** Below its public URL, every Ciconia server leads a citizen back to where they began. */
    String START_AGAIN = "/start-again";

    String name();

    PartyKind kind();

    String displayName();

    Country country();

    Policy policy();

    /** Its entityID when it was first registered. Identifiers derive from this, so it never changes. */
    String namespace();

    /** The name under which it asks us. Empty if it never does. */
    Optional<String> requesterId();

    /** The name under which it answers us. Empty if we never ask it. */
    Optional<String> responderId();

    /** How it appears on consent pages and to other countries. What it says of itself does not count. */
    Service asService();

    /** Where a citizen who came from it can start again. */
    String startUrl();

    /** Its certificates for signing and encryption, whose expiry the metrics show. */
    default Stream<X509Certificate> certificates() {
        return Stream.empty();
    }

    /** When the metadata expires by which we ask it. */
    default Optional<Instant> answersUntil() {
        return Optional.empty();
    }

    /** When its metadata expires. */
    default Optional<Instant> validUntil() {
        return Optional.empty();
    }
}
