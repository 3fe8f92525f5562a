package org.ciconia.wallet.claims;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.mapping.AttributeRule;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.identity.release.IdentityValidator;
import org.ciconia.oidc.claims.ClaimMapping;
import org.ciconia.oidc.claims.ClaimValues;
import org.ciconia.oidc.claims.ReceivedClaims;
import org.jspecify.annotations.Nullable;

/** Between a scheme's PIDs and our attributes. The operator's rules come before the rulebook's names. */
public final class PidClaims {
    /** These describe the PID, and the checks cover them. */
    private static final Set<String> OF_THE_PID = Set.of(
            "cnf",
            "status",
            "vct",
            "vct#integrity",
            "issuing_country",
            "issuing_authority",
            "date_of_expiry",
            "date_of_issuance");

    private final ClaimMapping mapping;

    /** @param own the operator's rules */
    public PidClaims(ClaimMapping own) {
        Stream<AttributeRule> standard = Rulebook.RULES.stream()
                .filter(rule -> own.rules().stream()
                        .noneMatch(other -> other.attribute().equals(rule.attribute())
                                || other.name().equals(rule.name())));
        // A PID is about its holder alone.
        Stream<AttributeRule> added = own.rules().stream()
                .filter(rule -> !rule.attribute().isLegal() && !rule.attribute().isOfRepresentative());
        this.mapping =
                new ClaimMapping(List.of(), Stream.concat(standard, added).toList(), null, own.vocabulary());
    }

    /** The attributes to take from a PID, beside the identifier. One that it cannot hold is refused by name if it is required. */
    public Requirements askable(Requirements asked) {
        return asked.without(Attribute.IDENTIFIER)
                .translated(
                        attribute -> Optional.of(attribute)
                                .map(one -> one.equals(Attribute.TEXT_ADDRESS) ? Attribute.ADDRESS : one)
                                .filter(one -> canTell(one, asked)),
                        "a wallet");
    }

    /** Those that a PID is most likely to meet come first. */
    public List<Need> needsFor(List<Attribute> askable, List<Integer> ageLimits) {
        List<Attribute> order =
                mapping.rules().stream().map(AttributeRule::attribute).toList();
        return askable.stream()
                .sorted(Comparator.comparing(order::indexOf))
                .map(attribute -> AgeClaims.isAge(attribute)
                        ? AgeClaims.needFor(attribute, ageLimits, needFor(Attribute.DATE_OF_BIRTH))
                        : needFor(attribute))
                .toList();
    }

    /** Only what was asked for. Whatever else the wallet disclosed is dropped here. */
    public Map<Attribute, List<String>> attributesIn(Map<String, Object> claims, Requirements asked, LocalDate today) {
        Requirements wanted = askable(asked);
        Map<Attribute, List<String>> found =
                new HashMap<>(read(claims, wanted.without(Attribute.AGE).without(Attribute.AGE_OVER)));
        for (Attribute age : wanted.all().stream().filter(AgeClaims::isAge).toList()) {
            found.put(age, new AgeClaims(claims, dateOfBirth(claims, wanted), today).valuesOf(age, asked.ageLimits()));
        }
        found.values().removeIf(List::isEmpty);
        IdentityValidator.requireAttributes(found, wanted);
        return found;
    }

    /** For a test login: each claim that came, and what a login would make of it. */
    public List<TestReport.Received> received(Map<String, Object> claims, @Nullable String identifyingClaim) {
        Map<String, Object> shown = valuesFor(mapping.rules(), claims);
        Set<String> mapped = mapping.rules().stream()
                .flatMap(rule -> Rulebook.needFor(rule).alternatives().stream().flatMap(List::stream))
                .map(ClaimPath::top)
                .collect(Collectors.toSet());
        claims.forEach((name, value) -> {
            if (!mapped.contains(name) && !OF_THE_PID.contains(name)) {
                shown.put(name, value);
            }
        });
        ClaimMapping withSubject = new ClaimMapping(
                List.of(), mapping.rules(), Objects.requireNonNullElse(identifyingClaim, ""), mapping.vocabulary());
        return new ReceivedClaims(withSubject, new ClaimValues(shown))
                .list().stream().map(PidClaims::withAges).toList();
    }

    /** The claims that tell of a name or a date, under whichever name this scheme has them. */
    Stream<String> namesAndDates() {
        return mapping.rules().stream()
                .filter(rule -> rule.attribute().form() == Attribute.Form.NAME
                        || rule.attribute().form() == Attribute.Form.DATE)
                .map(AttributeRule::name);
    }

    private boolean canTell(Attribute attribute, Requirements asked) {
        return attribute.equals(Attribute.AGE_OVER)
                ? !asked.ageLimits().isEmpty()
                : attribute.equals(Attribute.AGE) || !rulesFor(attribute).isEmpty();
    }

    private static TestReport.Received withAges(TestReport.Received claim) {
        String top = ClaimPath.of(claim.name()).top();
        Attribute age = top.equals(AgeClaims.YEARS) ? Attribute.AGE : Attribute.AGE_OVER;
        return top.equals(AgeClaims.YEARS) || top.equals(AgeClaims.OVER)
                ? new TestReport.Received(claim.name(), age.key(), claim.values(), claim.values(), null)
                : claim;
    }

    private Optional<String> dateOfBirth(Map<String, Object> claims, Requirements wanted) {
        return read(claims, wanted.with(List.of(), List.of(Attribute.DATE_OF_BIRTH)))
                .getOrDefault(Attribute.DATE_OF_BIRTH, List.of())
                .stream()
                .findFirst();
    }

    private Map<Attribute, List<String>> read(Map<String, Object> claims, Requirements wanted) {
        List<AttributeRule> rules = wanted.all().stream()
                .flatMap(attribute -> rulesFor(attribute).stream())
                .toList();
        return mapping.attributesIn(new ClaimValues(valuesFor(rules, claims)), wanted);
    }

    private static Map<String, Object> valuesFor(List<AttributeRule> rules, Map<String, Object> claims) {
        Map<String, Object> values = new LinkedHashMap<>();
        rules.forEach(rule -> Rulebook.valueFor(rule, claims).ifPresent(value -> values.put(rule.name(), value)));
        return values;
    }

    private Need needFor(Attribute attribute) {
        return new Need(rulesFor(attribute).stream()
                .flatMap(rule -> Rulebook.needFor(rule).alternatives().stream())
                .toList());
    }

    private List<AttributeRule> rulesFor(Attribute attribute) {
        return mapping.rules().stream()
                .filter(rule -> rule.attribute().equals(attribute))
                .toList();
    }
}
