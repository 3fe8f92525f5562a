package org.ciconia.saml.party;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Sector;
import org.ciconia.saml.model.Vocabulary;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.NameIds;
import org.ciconia.saml.profile.RequestShape;
import org.jspecify.annotations.Nullable;

/**
 * What the operator has agreed with one service provider.
 *
 * @param allowedAttributes what it may ask for; empty for anything
 * @param requiredAttributes those among what it asks for without which it gets no login
 * @param leastLevel it gets no login below this, whatever it asks for
 * @param pairwise whether its identifiers are its own, so that it cannot match its records with another service's
 * @param representatives whether it can tell someone who acts for another person from that person
 * @param nameIdFormat the URI of the NameID format that it gets; absent for the one that it asks for
 */
public record ServiceTerms(
        Sector sector,
        List<Attribute> allowedAttributes,
        List<Attribute> requiredAttributes,
        Level leastLevel,
        boolean pairwise,
        boolean representatives,
        @Nullable String nameIdFormat) {
    public static final String PAIRWISE = "pairwise";
    public static final String SHARED = "shared";
    static final ServiceTerms DEFAULT =
            new ServiceTerms(Sector.PUBLIC, List.of(), List.of(), Level.MINIMAL, false, false, null);

    static ServiceTerms of(Definition definition, Vocabulary vocabulary) {
        return new ServiceTerms(
                definition.choice(Field.SECTOR, Sector.class).orElse(Sector.PUBLIC),
                definition.each(Field.ALLOWED_ATTRIBUTES, vocabulary::parse),
                definition.each(Field.REQUIRED_ATTRIBUTES, vocabulary::parse),
                definition.read(Field.LEAST_LEVEL, Level::parse).orElse(Level.MINIMAL),
                definition.list(Field.IDENTIFIER).contains(PAIRWISE),
                definition.flag(Field.REPRESENTATIVES),
                definition
                        .read(Field.NAME_ID_FORMAT, ServiceTerms::nameIdFormat)
                        .orElse(null));
    }

    private static String nameIdFormat(String name) {
        return RequestShape.NameIdFormat.valueOf(name.toUpperCase(Locale.ROOT))
                .uri()
                .filter(NameIds.FORMATS::contains)
                .orElseThrow(() -> new IllegalArgumentException(
                        "a service provider can get persistent, transient or unspecified"));
    }

    public boolean allows(Attribute attribute) {
        return allowedAttributes.isEmpty() || allowedAttributes.contains(attribute);
    }

    /** What is left of its need. What it may not ask for is left out if optional, and refused if required. */
    Need permitted(Need asked) {
        Need need = asked.with(
                Stream.concat(
                                asked.required().stream(),
                                asked.optional().stream().filter(requiredAttributes::contains))
                        .toList(),
                asked.optional());
        Predicate<Attribute> allowed = attribute -> allows(attribute) || attribute.equals(need.subject());
        List<String> beyond = need.required().stream()
                .filter(allowed.negate())
                .map(Attribute::key)
                .toList();
        if (!beyond.isEmpty()) {
            throw new Refusal(Problem.ATTRIBUTE_NOT_ALLOWED, "only attributes that the service is allowed", beyond);
        }
        return need.keepingOptional(allowed).at(need.assurance().noLowerThan(leastLevel));
    }
}
