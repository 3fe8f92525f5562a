package org.ciconia.identity.party;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.LoginRequest.Sector;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/**
 * What the operator allows a party, whatever its protocol.
 *
 * @param highestLevel no answer of the party counts for more than this, and a service provider may ask for no more
 * @param nonNotified the URIs of other levels that its answers count for
 * @param release counts only for a service provider
 */
public record Policy(Level highestLevel, List<String> nonNotified, ReleasePolicy release) {

    public static Policy upTo(Level highestLevel) {
        return new Policy(highestLevel, List.of(), ReleasePolicy.DEFAULT);
    }

    /** What is left of a service provider's requirements under this policy. */
    public Requirements permitted(Requirements requirements) {
        if (!highestLevel.meets(requirements.level())) {
            throw new Refusal(
                    ErrorCode.LEVEL_NOT_ALLOWED,
                    "a request for at most " + highestLevel.key(),
                    requirements.assurance());
        }
        return release.permitted(requirements);
    }

    public boolean reaches(Assurance asked) {
        return asked.isWithin(highestLevel, nonNotified);
    }

    /** Every eIDAS level that its answers count for. */
    public Stream<String> levelUris() {
        return Stream.concat(
                Stream.of(Level.LOW, Level.SUBSTANTIAL, Level.HIGH)
                        .filter(highestLevel::meets)
                        .map(Level::uri),
                nonNotified.stream());
    }

    /**
     * What the operator has agreed with one service provider.
     *
     * @param allowedAttributes what it may ask for; empty for anything
     * @param requiredAttributes those among what it asks for without which it gets no login
     * @param leastLevel it gets no login below this, whatever it asks for
     * @param pairwise whether its identifiers are its own, so that it cannot match its records with another service's
     * @param representatives whether it can tell someone who acts for another person from that person
     */
    public record ReleasePolicy(
            Sector sector,
            List<Attribute> allowedAttributes,
            List<Attribute> requiredAttributes,
            Level leastLevel,
            boolean pairwise,
            boolean representatives) {
        public static final String PAIRWISE = "pairwise";
        public static final String SHARED = "shared";
        private static final ReleasePolicy DEFAULT =
                new ReleasePolicy(Sector.PUBLIC, List.of(), List.of(), Level.MINIMAL, false, false);

        public boolean allows(Attribute attribute) {
            return allowedAttributes.isEmpty() || allowedAttributes.contains(attribute);
        }

        /** Removes the optional attributes that the service may not have, and refuses the request if it requires one. */
        Requirements permitted(Requirements asked) {
            Requirements requirements = asked.with(
                    Stream.concat(
                                    asked.required().stream(),
                                    asked.optional().stream().filter(requiredAttributes::contains))
                            .toList(),
                    asked.optional());
            Predicate<Attribute> allowed = attribute -> allows(attribute) || attribute.equals(requirements.subject());
            List<String> beyond = requirements.required().stream()
                    .filter(allowed.negate())
                    .map(Attribute::key)
                    .toList();
            if (!beyond.isEmpty()) {
                throw new Refusal(
                        ErrorCode.ATTRIBUTE_NOT_ALLOWED, "only attributes that the service is allowed", beyond);
            }
            return requirements
                    .keepingOptional(allowed)
                    .at(requirements.assurance().noLowerThan(leastLevel));
        }
    }
}
