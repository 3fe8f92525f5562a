package org.ciconia.identity.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.problem.InvalidInput;

/** The attributes that a server knows: those of STORK and eIDAS, and the national ones that its operator declares. */
public record Vocabulary(List<Attribute> national) {
    public static final Vocabulary STANDARD = new Vocabulary(List.of());

    /** By its URI in any profile. */
    public Optional<Attribute> named(String uri) {
        return Attribute.named(uri)
                .or(() -> national.stream()
                        .filter(attribute -> attribute.isNamed(uri))
                        .findFirst());
    }

    /** Reads a name from a setting. */
    public Attribute parse(String key) {
        return all().filter(attribute -> attribute.key().equalsIgnoreCase(key))
                .findFirst()
                .orElseThrow(() -> new InvalidInput("'" + key + "' is not an attribute: use one of "
                        + all().map(Attribute::key).toList() + ", or declare it in ciconia.national-attributes"));
    }

    /** Those that a request can ask for. */
    public Stream<Attribute> requestable() {
        return Stream.concat(Attribute.STANDARD.stream(), national.stream());
    }

    public Stream<Attribute> all() {
        return Stream.concat(requestable(), Attribute.REPRESENTATIVE.stream());
    }
}
