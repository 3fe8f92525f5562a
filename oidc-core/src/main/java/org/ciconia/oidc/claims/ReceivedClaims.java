package org.ciconia.oidc.claims;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.identity.mapping.AttributeRule;
import org.ciconia.identity.mapping.Suggestions;
import org.ciconia.identity.mapping.Values;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.problem.TestReport;

/** For a test login: each claim that came, what became of it, and how an unknown one might be mapped. */
public record ReceivedClaims(ClaimMapping mapping, ClaimValues claims) {
    /** These describe the token, and the report's checks cover them. */
    private static final Set<String> OF_THE_TOKEN = Set.of(
            "iss",
            "aud",
            "azp",
            "exp",
            "iat",
            "nbf",
            "jti",
            "typ",
            "nonce",
            "auth_time",
            "at_hash",
            "c_hash",
            "s_hash",
            "sid",
            "session_state");

    public List<TestReport.Received> list() {
        return claims.json().keySet().stream()
                .filter(name -> !OF_THE_TOKEN.contains(name))
                .flatMap(this::received)
                .toList();
    }

    /** An object that no rule takes whole is listed by the paths of its members. */
    private Stream<TestReport.Received> received(String name) {
        Object value = claims.find(name).orElse(List.of());
        Optional<AttributeRule> rule = mapping.vocabulary()
                .all()
                .flatMap(mapping::rulesFor)
                .filter(one -> one.name().equals(name))
                .findFirst();
        if (rule.isEmpty() && value instanceof Map<?, ?> object) {
            return object.keySet().stream().flatMap(key -> received(name + "." + key));
        }
        List<String> values = (value instanceof List<?> list ? list.stream() : Stream.of(value))
                .map(String::valueOf)
                .toList();
        return Stream.of(rule.map(one -> mapped(one, values)).orElseGet(() -> unmapped(name, values)));
    }

    private TestReport.Received mapped(AttributeRule rule, List<String> values) {
        Attribute ours = rule.attribute();
        try {
            return new TestReport.Received(
                    rule.name(),
                    ours.key(),
                    values,
                    Values.checked(ours, claims.read(rule)),
                    claims.isUnverified(rule.name())
                            ? "It is not passed on, as the provider calls it unverified."
                            : null);
        } catch (Refusal refusal) {
            return new TestReport.Received(
                    rule.name(), ours.key(), values, List.of(), Suggestions.forUnreadable(rule.name(), ours, refusal));
        }
    }

    private TestReport.Received unmapped(String name, List<String> values) {
        if (name.equals(mapping.subjectClaim()) || name.equals("acr")) {
            return new TestReport.Received(name, name.equals("acr") ? "level" : "subject", values, List.of(), null);
        }
        return new TestReport.Received(name, null, values, List.of(), Suggestions.forUnknown(name, ""));
    }
}
