package org.ciconia.identity.model;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Who signed in, and how surely.
 *
 * @param nonNotified the URI of a level outside the ordered ones; {@code level} is then minimal
 * @param authentication absent if we are the ones who have just signed the citizen in
 */
public record Identity(
        Level level,
        @Nullable String nonNotified,
        Map<Attribute, List<String>> attributes,
        @Nullable Authentication authentication) {
    public Identity(Level level, Map<Attribute, List<String>> attributes) {
        this(level, null, attributes, null);
    }

    public static Identity atUri(String uri, Map<Attribute, List<String>> attributes) {
        return Level.ofUri(uri)
                .map(level -> new Identity(level, attributes))
                .orElseGet(() -> new Identity(Level.MINIMAL, uri, attributes, null));
    }

    public Identity {
        Map<Attribute, List<String>> present = new TreeMap<>();
        attributes.forEach((attribute, values) -> {
            if (!values.isEmpty()) {
                present.put(attribute, List.copyOf(values));
            }
        });
        attributes = Collections.unmodifiableMap(present);
    }

    public Optional<String> first(Attribute attribute) {
        return attributes.getOrDefault(attribute, List.of()).stream().findFirst();
    }

    public String levelUri() {
        return requireNonNullElse(nonNotified, level.uri());
    }

    public Identity at(Level other) {
        return new Identity(other, null, attributes, authentication);
    }

    public Identity with(Attribute attribute, List<String> values) {
        Map<Attribute, List<String>> changed = new HashMap<>(attributes);
        changed.put(attribute, values);
        return new Identity(level, nonNotified, changed, authentication);
    }

    public Identity with(Map<Attribute, List<String>> values) {
        return new Identity(level, nonNotified, values, authentication);
    }

    public Identity withIdentifiers(BiFunction<Attribute, String, String> replacement) {
        Map<Attribute, List<String>> changed = new HashMap<>(attributes);
        changed.replaceAll((attribute, values) ->
                attribute.isIdentifier() ? List.of(replacement.apply(attribute, values.get(0))) : values);
        return with(changed);
    }

    public Identity with(Authentication other) {
        return new Identity(level, nonNotified, attributes, other);
    }

    public Identity changing(UnaryOperator<Authentication> change) {
        return authentication == null ? this : with(change.apply(authentication));
    }

    /** Whether someone else signed in on behalf of the person that the plain attributes describe. */
    public boolean hasRepresentative() {
        return attributes.keySet().stream().anyMatch(Attribute::isOfRepresentative);
    }

    public Identity without(Collection<Attribute> dropped) {
        return only(attributes.keySet().stream()
                .filter(attribute -> !dropped.contains(attribute))
                .toList());
    }

    public Identity only(Collection<Attribute> kept) {
        Map<Attribute, List<String>> changed = new HashMap<>(attributes);
        changed.keySet().retainAll(kept);
        return new Identity(level, nonNotified, changed, authentication);
    }

    /** An issuer is believed only for the levels that it is registered for. */
    public Identity atMost(Level highest, Collection<String> allowedNonNotified) {
        if (nonNotified != null && !allowedNonNotified.contains(nonNotified)) {
            return at(Level.MINIMAL);
        }
        return highest.meets(level) ? this : at(highest);
    }

    /** Names no value, so that an identity cannot slip into a log. */
    @Override
    public String toString() {
        return "Identity" + attributes.keySet() + " at " + level;
    }

    /**
     * When and where a citizen proved who they are, and the limits that the IdP put on that proof.
     *
     * @param authorities the entityIDs of those who vouched for it, from the IdP onwards
     * @param sessionEnd no session that rests on it may last longer
     * @param consent SAML's URI for how the citizen agreed; absent if nobody says that they did
     */
    public record Authentication(
            Instant at,
            List<String> authorities,
            @Nullable Instant sessionEnd,
            @Nullable ProxyRestriction restriction,
            @Nullable String consent) {
        public static final String CONSENT_OBTAINED = "urn:oasis:names:tc:SAML:2.0:consent:obtained";

        public Authentication withConsent(@Nullable String other) {
            return new Authentication(at, authorities, sessionEnd, restriction, other);
        }

        /** Applies the IdP's ProxyRestriction, before the authentication is reported to this party. */
        public Authentication passedOnTo(String entityId) {
            return restriction == null
                    ? this
                    : new Authentication(at, authorities, sessionEnd, restriction.passedOnTo(entityId), consent);
        }
    }

    /**
     * How far an IdP lets its word be passed on.
     *
     * @param count how many more times; absent for any number
     * @param audiences to whom; empty for anyone
     */
    public record ProxyRestriction(@Nullable Integer count, List<String> audiences) {
        ProxyRestriction passedOnTo(String entityId) {
            if (count != null && count < 1) {
                throw new Refusal(
                        ErrorCode.PROXY_RESTRICTED,
                        "an assertion that may be passed on",
                        "ProxyRestriction Count=\"0\"");
            }
            if (!audiences.isEmpty() && !audiences.contains(entityId)) {
                throw new Refusal(
                        ErrorCode.PROXY_RESTRICTED,
                        "an assertion that may be passed on to " + entityId,
                        "a ProxyRestriction to " + audiences);
            }
            return new ProxyRestriction(count == null ? null : count - 1, audiences);
        }
    }
}
