package org.ciconia.saml.model;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Who signed in, and how surely. */
public record Identity(Level level, Map<Attribute, List<String>> attributes) {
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

    public Identity with(Attribute attribute, String value) {
        Map<Attribute, List<String>> changed = new HashMap<>(attributes);
        changed.put(attribute, List.of(value));
        return new Identity(level, changed);
    }

    public Identity only(Collection<Attribute> kept) {
        Map<Attribute, List<String>> changed = new HashMap<>(attributes);
        changed.keySet().retainAll(kept);
        return new Identity(level, changed);
    }

    /** An issuer is believed only up to the level it is registered for. */
    public Identity atMost(Level highest) {
        return highest.meets(level) ? this : new Identity(highest, attributes);
    }

    /** Names no value, so that an identity cannot slip into a log. */
    @Override
    public String toString() {
        return "Identity" + attributes.keySet() + " at " + level;
    }
}
