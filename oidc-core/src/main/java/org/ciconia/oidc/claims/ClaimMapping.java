package org.ciconia.oidc.claims;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.mapping.AttributeRule;
import org.ciconia.identity.mapping.LevelRule;
import org.ciconia.identity.mapping.Rules;
import org.ciconia.identity.mapping.Values;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One provider's own names for attributes and levels. The standard claims and eIDAS's levels are understood without it.
 *
 * @param subject the claim that names a citizen for good; absent for {@code sub}
 */
public record ClaimMapping(
        List<LevelRule> contexts,
        List<AttributeRule> rules,
        @Nullable String subject,
        Vocabulary vocabulary) {
    private static final Logger LOG = LoggerFactory.getLogger(ClaimMapping.class);

    public ClaimMapping {
        Rules.refuseRepeated(contexts.stream().map(LevelRule::uri).toList());
        Rules.refuseRepeated(rules.stream().map(AttributeRule::name).toList());
    }

    /**
     * @param contexts each as {@code ACR=LEVEL}
     * @param attributes each as {@code CLAIM=OURS} or {@code CLAIM=OURS:FORM}
     */
    public static ClaimMapping parse(
            List<String> contexts, List<String> attributes, @Nullable String subject, Vocabulary vocabulary) {
        return new ClaimMapping(
                contexts.stream().map(LevelRule::parse).toList(),
                attributes.stream()
                        .map(text -> AttributeRule.parse(text, vocabulary).forIdp())
                        .toList(),
                subject,
                vocabulary);
    }

    public String subjectClaim() {
        return Objects.requireNonNullElse(subject, "sub");
    }

    /** The attributes to take from a provider. The node works out the identifier, ages and the address as text itself. */
    public static Requirements askable(Requirements asked) {
        return asked.without(Attribute.IDENTIFIER)
                .translated(attribute -> Optional.of(attribute.source().orElse(attribute)), "a provider");
    }

    /** The claims to ask for. Those about a representative are among them wherever the operator has mapped them. */
    public List<String> claimsFor(Requirements asked) {
        return Stream.of(
                        askable(asked).all().stream().flatMap(this::rulesFor).map(AttributeRule::name),
                        rules.stream()
                                .filter(rule -> rule.attribute().isOfRepresentative())
                                .map(AttributeRule::name),
                        Stream.ofNullable(subject).filter(name -> asked.all().contains(Attribute.IDENTIFIER)))
                .flatMap(names -> names)
                .distinct()
                .toList();
    }

    /** Reads only what was asked for. An optional attribute that cannot be read is left out, and a representative never is. */
    public Map<Attribute, List<String>> attributesIn(ClaimValues claims, Requirements asked) {
        Requirements wanted = askable(asked);
        Map<Attribute, List<String>> found = new HashMap<>();
        Stream.concat(wanted.required().stream(), Attribute.REPRESENTATIVE.stream())
                .forEach(attribute -> found.put(attribute, read(attribute, claims)));
        for (Attribute optional : wanted.optional()) {
            try {
                found.put(optional, read(optional, claims));
            } catch (Refusal refusal) {
                LOG.warn("The optional {} is left out. {}", optional.key(), refusal.sentence());
            }
        }
        found.values().removeIf(List::isEmpty);
        return found;
    }

    /** The operator's rules, or else the standard claim, unless a rule gives that claim another meaning. */
    Stream<AttributeRule> rulesFor(Attribute attribute) {
        List<AttributeRule> own = rules.stream()
                .filter(rule -> rule.attribute().equals(attribute))
                .toList();
        String standard = Claims.nameOf(attribute);
        boolean workedOut =
                attribute.equals(Attribute.IDENTIFIER) || attribute.source().isPresent();
        return !own.isEmpty()
                        || workedOut
                        || rules.stream().anyMatch(rule -> rule.name().equals(standard))
                ? own.stream()
                : Stream.of(new AttributeRule(standard, attribute, null));
    }

    private List<String> read(Attribute attribute, ClaimValues claims) {
        return Values.checked(
                attribute,
                rulesFor(attribute).flatMap(rule -> claims.read(rule).stream()).toList());
    }
}
