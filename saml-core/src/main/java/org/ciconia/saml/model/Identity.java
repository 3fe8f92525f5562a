package org.ciconia.saml.model;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who signed in, and how surely.
 *
 * @param nonNotified the URI of a level outside the ordered ones; {@code level} is then minimal
 */
public record Identity(Level level, @Nullable String nonNotified, Map<Attribute, List<String>> attributes) {
    public Identity(Level level, Map<Attribute, List<String>> attributes) {
        this(level, null, attributes);
    }

    public static Identity atUri(String uri, Map<Attribute, List<String>> attributes) {
        return Level.ofUri(uri)
                .map(level -> new Identity(level, attributes))
                .orElseGet(() -> new Identity(Level.MINIMAL, uri, attributes));
    }

    public Identity {
        Map<Attribute, List<String>> present = new EnumMap<>(Attribute.class);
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
        return new Identity(other, attributes);
    }

    public Identity with(Attribute attribute, List<String> values) {
        Map<Attribute, List<String>> changed = new HashMap<>(attributes);
        changed.put(attribute, values);
        return new Identity(level, nonNotified, changed);
    }

    public Identity only(Collection<Attribute> kept) {
        Map<Attribute, List<String>> changed = new HashMap<>(attributes);
        changed.keySet().retainAll(kept);
        return new Identity(level, nonNotified, changed);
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
