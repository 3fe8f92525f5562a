package org.ciconia.saml.model;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a requester needs to know: how surely, and which attributes.
 *
 * @param ageLimits the ages that {@link Attribute#AGE_OVER} asks about
 */
public record Need(Assurance assurance, List<Attribute> required, List<Attribute> optional, List<Integer> ageLimits) {
    public Need {
        required = required.stream().distinct().toList();
        ageLimits = ageLimits.stream().distinct().toList();
        optional = optional.stream()
                .distinct()
                .filter(Predicate.not(required::contains))
                .toList();
    }

    public Need(Level level, List<Attribute> required, List<Attribute> optional) {
        this(Assurance.atLeast(level), required, optional, List.of());
    }

    public Level level() {
        return assurance.level();
    }

    public List<Attribute> all() {
        return Stream.concat(required.stream(), optional.stream()).toList();
    }

    public Need with(List<Attribute> otherRequired, List<Attribute> otherOptional) {
        return new Need(assurance, otherRequired, otherOptional, ageLimits);
    }

    public Need at(Assurance other) {
        return new Need(other, required, optional, ageLimits);
    }

    public Need keepingOptional(Predicate<Attribute> kept) {
        return with(required, optional.stream().filter(kept).toList());
    }

    public Need without(Attribute attribute) {
        Predicate<Attribute> kept = other -> !other.equals(attribute);
        return with(
                required.stream().filter(kept).toList(),
                optional.stream().filter(kept).toList());
    }

    public Need requiring(Attribute attribute) {
        return with(Stream.concat(Stream.of(attribute), required.stream()).toList(), optional);
    }

    /** The identifier of the kind of person that it is about. */
    public Attribute subject() {
        return isAboutLegalPerson() ? Attribute.LEGAL_IDENTIFIER : Attribute.IDENTIFIER;
    }

    public Need requiringSubject() {
        return requiring(subject());
    }

    /** By what it requires, or failing that by what it would like. */
    public boolean isAboutLegalPerson() {
        List<Attribute> deciding = Stream.of(required, optional)
                .map(some -> some.stream()
                        .filter(attribute -> !attribute.isNational())
                        .toList())
                .filter(some -> !some.isEmpty())
                .findFirst()
                .orElse(List.of());
        return !deciding.isEmpty() && deciding.stream().allMatch(Attribute::isLegal);
    }
}
