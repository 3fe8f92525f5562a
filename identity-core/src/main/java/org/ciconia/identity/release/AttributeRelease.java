package org.ciconia.identity.release;

import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.ciconia.identity.model.Address;
import org.ciconia.identity.model.Ages;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy.ReleasePolicy;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** Decides what a requester is told of an identity. */
public final class AttributeRelease {
    /**
     * What a requester's protocol can say.
     *
     * @param carried gives a value as the requester would read it, or nothing if it cannot be said
     */
    public record Dialect(
            String name, BiFunction<Attribute, String, Optional<String>> carried, Representation representation) {}

    /** How a protocol tells of someone who acts for another. */
    public enum Representation {
        NONE,
        /** The representative's whole minimum data set is sent. */
        WHOLE,
        /** The identifier and name are sent, and the date of birth only if the requester asks for it. */
        BRIEF
    }

    private AttributeRelease() {}

    /**
     * Only what the requester asked for, worked out from other attributes where need be. What its dialect cannot say is left out if
     * it is optional, and refused by name if it is required.
     */
    public static Identity to(
            Party requester, Dialect dialect, Requirements asked, Identity answered, LocalDate today) {
        Requirements wanted =
                answered.hasRepresentative() ? withRepresentative(asked, requester, dialect, answered) : asked;
        Identity told = IdentityValidator.requireLevel(answered, wanted).only(List.of());
        for (Attribute attribute : wanted.all()) {
            List<String> held =
                    answered.attributes().getOrDefault(attribute, derived(attribute, answered, wanted, today));
            List<String> carried = held.stream()
                    .flatMap(value -> dialect.carried().apply(attribute, value).stream())
                    .toList();
            if (carried.isEmpty() && !held.isEmpty() && wanted.required().contains(attribute)) {
                throw attribute.untranslatable(dialect.name() + " cannot say this citizen's");
            }
            told = told.with(attribute, carried);
        }
        IdentityValidator.requireAttributes(told.attributes(), wanted);
        return told.changing(authentication ->
                authentication.passedOnTo(requester.requesterId().orElseThrow()));
    }

    public static Refusal noRepresentativesIn(String dialect) {
        return new Refusal(
                ErrorCode.REPRESENTATION_UNSUPPORTED,
                "a person acting for themselves, as " + dialect.toUpperCase(Locale.ROOT) + " knows no other",
                "a representative");
    }

    private static List<String> derived(
            Attribute attribute, Identity identity, Requirements requirements, LocalDate today) {
        return attribute
                .source()
                .flatMap(identity::first)
                .map(source -> switch (attribute.form()) {
                    case AGE -> List.of(String.valueOf(Ages.on(today, source)));
                    case AGE_ANSWER ->
                        requirements.ageLimits().stream()
                                .map(limit -> Ages.answer(limit, Ages.on(today, source) >= limit))
                                .toList();
                    default -> List.of(Address.ofValue(source).text());
                })
                .orElse(List.of());
    }

    private static Requirements withRepresentative(
            Requirements asked, Party requester, Dialect dialect, Identity answered) {
        requireUnderstood(asked, requester, dialect);
        boolean legal =
                answered.first(Attribute.LEGAL_IDENTIFIER.ofRepresentative()).isPresent();
        if (!legal && answered.first(Attribute.IDENTIFIER.ofRepresentative()).isEmpty()) {
            // Without this attribute, the login would look like that of the person who is represented.
            throw new Refusal(ErrorCode.ATTRIBUTE_MISSING, "the representative's identifier", null);
        }
        ReleasePolicy policy = requester.policy().release();
        Stream<Attribute> told = Attribute.minimumDataSet(legal).stream()
                .filter(one -> dialect.representation() == Representation.WHOLE
                        || one.form() != Form.DATE
                        || asked.all().contains(one))
                .filter(one -> one.isIdentifier() || policy.allows(one) || policy.allows(one.ofRepresentative()))
                .map(Attribute::ofRepresentative);
        return asked.with(Stream.concat(asked.required().stream(), told).toList(), asked.optional());
    }

    /**
     * A service that overlooks the extra attributes would take the representative for the person represented. That cannot happen
     * with a company, for which someone always acts. A peer decides for its own services.
     */
    private static void requireUnderstood(Requirements asked, Party requester, Dialect dialect) {
        if (dialect.representation() == Representation.NONE) {
            throw noRepresentativesIn(dialect.name());
        }
        if (requester.kind() == PartyKind.SP
                && !asked.isAboutLegalPerson()
                && !requester.policy().release().representatives()) {
            throw new Refusal(
                    ErrorCode.REPRESENTATION_UNSUPPORTED,
                    "a person acting for themselves, as " + requester.name()
                            + " is not registered with representatives",
                    "a representative");
        }
    }
}
