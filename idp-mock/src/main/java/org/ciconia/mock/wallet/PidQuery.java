package org.ciconia.mock.wallet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import tools.jackson.databind.JsonNode;

/**
 * What a DCQL query asks of a PID.
 *
 * @param sets the combinations of claims that would do, best first
 */
public record PidQuery(String id, List<List<ClaimPath>> sets) {

    /** @throws Refusal unless it asks for exactly one credential, of the kind that this wallet holds */
    static PidQuery of(JsonNode dcql) {
        JsonNode credential = dcql.path("credentials").path(0);
        require(dcql.path("credentials").size() == 1 && credential.path("id").isString(), "one credential, with an id");
        require(
                credential.path("format").asString("").equals(PidIssuer.FORMAT)
                        && credential
                                .at("/meta/vct_values")
                                .valueStream()
                                .anyMatch(type -> type.asString("").equals(PidIssuer.TYPE)),
                "the format " + PidIssuer.FORMAT + " and the type " + PidIssuer.TYPE);
        Map<String, ClaimPath> claims = new LinkedHashMap<>();
        for (JsonNode claim : credential.path("claims")) {
            ClaimPath path = ClaimPath.of(claim.path("path"));
            require(!path.steps().isEmpty(), "a path for each claim");
            require(claims.put(claim.path("id").asString(path.text()), path) == null, "no claim twice");
        }
        return new PidQuery(
                credential.path("id").asString(),
                credential.has("claim_sets")
                        ? AgeAlternatives.settled(credential
                                .path("claim_sets")
                                .valueStream()
                                .map(set -> outermost(resolve(set, claims)))
                                .distinct()
                                .toList())
                        : List.of(outermost(List.copyOf(claims.values()))));
    }

    public List<ClaimPath> required() {
        return asked(this::isInEverySet);
    }

    public List<ClaimPath> optional() {
        return asked(Predicate.not(this::isInEverySet));
    }

    /** A wallet sends one whole set, so a claim that is withheld may take others with it. */
    Optional<List<ClaimPath>> firstSetOf(Predicate<ClaimPath> available) {
        return sets.stream().filter(set -> set.stream().allMatch(available)).findFirst();
    }

    private List<ClaimPath> asked(Predicate<ClaimPath> wanted) {
        return sets.stream().flatMap(List::stream).distinct().filter(wanted).toList();
    }

    private boolean isInEverySet(ClaimPath claim) {
        return sets.stream().allMatch(set -> set.stream().anyMatch(asked -> asked.contains(claim)));
    }

    /** This wallet discloses a claim with all that is in it, so a member beside its whole is no choice of its own. */
    private static List<ClaimPath> outermost(List<ClaimPath> set) {
        return set.stream()
                .filter(claim -> set.stream().noneMatch(other -> !other.equals(claim) && other.contains(claim)))
                .toList();
    }

    private static List<ClaimPath> resolve(JsonNode set, Map<String, ClaimPath> claims) {
        return set.valueStream()
                .map(id -> Optional.ofNullable(claims.get(id.asString("")))
                        .orElseThrow(() -> invalid("claim_sets that name its own claims")))
                .toList();
    }

    private static void require(boolean met, String expected) {
        if (!met) {
            throw invalid(expected);
        }
    }

    private static Refusal invalid(String expected) {
        return new Refusal(ErrorCode.REQUEST_INVALID, "a dcql_query with " + expected, "another");
    }
}
