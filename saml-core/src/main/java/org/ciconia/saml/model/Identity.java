package org.ciconia.saml.model;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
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
}
