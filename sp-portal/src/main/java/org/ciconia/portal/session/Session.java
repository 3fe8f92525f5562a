package org.ciconia.portal.session;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;

/**
 * A signed-in citizen.
 *
 * @param earlier the same person's logins for other services. They stay apart, so that no value gains a level that it did not come with.
 */
public record Session(Identity identity, String ipVersion, List<Earlier> earlier) {

    private static final int MOST_EARLIER = 8;

    /** It lasts no longer than its own session would have. */
    record Earlier(Identity identity, Instant until) {}

    public Session {
        // Sessions that an earlier release stored hold one login.
        earlier = requireNonNullElse(earlier, List.of());
    }

    public static Session from(Identity identity, String address) {
        return new Session(identity, address.contains(":") ? "IPv6" : "IPv4", List.of());
    }

    /** The newest first. */
    public Stream<Identity> identities() {
        return Stream.concat(Stream.of(identity), earlier.stream().map(Earlier::identity));
    }

    String identifier() {
        return identity.first(Attribute.IDENTIFIER).orElseThrow();
    }

    public Level level() {
        return identities().map(Identity::level).max(Comparator.naturalOrder()).orElseThrow();
    }

    /** Keeps the logins of the session that this one replaces, unless someone else has signed in. */
    Session after(Session replaced, Instant itsEnd) {
        if (!identity.first(Attribute.IDENTIFIER).equals(replaced.identity.first(Attribute.IDENTIFIER))
                || identity.hasRepresentative()
                || replaced.identity.hasRepresentative()) {
            return this;
        }
        return new Session(
                identity,
                ipVersion,
                Stream.concat(Stream.of(new Earlier(replaced.identity, itsEnd)), replaced.earlier.stream())
                        .limit(MOST_EARLIER)
                        .toList());
    }

    Session at(Instant now) {
        return new Session(
                identity,
                ipVersion,
                earlier.stream().filter(login -> login.until().isAfter(now)).toList());
    }
}
