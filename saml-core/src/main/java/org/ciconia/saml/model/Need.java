package org.ciconia.saml.model;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a requester needs to know: the lowest level it accepts, and which attributes. */
public record Need(Level level, List<Attribute> required, List<Attribute> optional) {
    public Need {
        required = required.stream().distinct().toList();
        optional = optional.stream()
                .distinct()
                .filter(Predicate.not(required::contains))
                .toList();
    }

    public List<Attribute> all() {
        return Stream.concat(required.stream(), optional.stream()).toList();
    }

    public Need keepingOptional(Predicate<Attribute> kept) {
        return new Need(level, required, optional.stream().filter(kept).toList());
    }

    public Need without(Attribute attribute) {
        Predicate<Attribute> kept = other -> other != attribute;
        return new Need(
                level,
                required.stream().filter(kept).toList(),
                optional.stream().filter(kept).toList());
    }

    public Need requiring(Attribute attribute) {
        return new Need(
                level, Stream.concat(Stream.of(attribute), required.stream()).toList(), optional);
    }
}
