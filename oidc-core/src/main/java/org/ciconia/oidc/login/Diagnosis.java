package org.ciconia.oidc.login;

import com.nimbusds.jwt.SignedJWT;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.oidc.claims.ClaimMapping;
import org.ciconia.oidc.claims.ClaimValues;
import org.ciconia.oidc.claims.ReceivedClaims;

/** Puts the answer to a test login through a login's checks, and notes how each went. It yields a report and never an identity. */
public final class Diagnosis extends AnswerValidator.Progress {
    private final AnswerValidator validator;
    private final Attempt attempt;
    private final List<TestReport.Check> rows = new ArrayList<>();

    public Diagnosis(AnswerValidator validator, Attempt attempt) {
        this.validator = validator;
        this.attempt = attempt;
    }

    public TestReport of(Callback callback) {
        Instant began = validator.clock().instant();
        try {
            validator.identityIn(attempt, callback, this);
        } catch (Refusal stopped) {
            rows.add(TestReport.Check.skipped("Claims", "they are not read, as a check above has failed"));
        }
        Instant now = validator.clock().instant();
        if (rows.stream().noneMatch(TestReport.Check::hasFailed)) {
            rows.add(TestReport.Check.ofSpeed(Duration.between(began, now), "our first call"));
        }
        return TestReport.of(
                attempt.provider().name(),
                now,
                level().orElse(null),
                rows,
                hasPassed(Check.NONCE) ? new ReceivedClaims(attempt.provider().mapping(), claims()).list() : List.of());
    }

    @Override
    public <T> Optional<T> attempt(Check check, Supplier<T> test) {
        try {
            Optional<T> result = super.attempt(check, test);
            rows.add(TestReport.Check.passed(check.title, expected(check), seen(check)));
            return result;
        } catch (Refusal refusal) {
            rows.add(TestReport.Check.failed(
                    check.title, check == Check.LEVEL ? refusal.withActual(Refusal.oneLine(seen(check))) : refusal));
            return Optional.empty();
        }
    }

    @Override
    public void skip(Check check) {
        rows.add(TestReport.Check.skipped(check.title, "the provider has none"));
    }

    private String expected(Check check) {
        return switch (check) {
            case ISSUER -> attempt.provider().issuer();
            case AUDIENCE -> validator.calls().clientId(attempt.provider());
            case LEVEL -> attempt.asked().assurance().toString();
            case ATTRIBUTES -> "at least " + keys(ClaimMapping.askable(attempt.asked()).required().stream());
            default -> check.expected;
        };
    }

    private String seen(Check check) {
        return switch (check) {
            case LEVEL -> token().acr().orElse("no acr") + ", which counts as " + level().orElseThrow();
            case ATTRIBUTES ->
                keys(((Map<?, ?>) resultOf(check, Object.class).orElseThrow())
                        .keySet().stream().map(Attribute.class::cast).sorted());
            default -> expected(check);
        };
    }

    private IdToken token() {
        return IdToken.of(resultOf(Check.FORM, SignedJWT.class).orElseThrow());
    }

    private ClaimValues claims() {
        return resultOf(Check.USERINFO, ClaimValues.class)
                .orElseGet(() -> new ClaimValues(token().claims().toJSONObject()));
    }

    private Optional<String> level() {
        return resultOf(Check.AUTHENTICATION, Identity.class)
                .map(believed -> believed.level().key());
    }

    private static String keys(Stream<Attribute> attributes) {
        return attributes.map(Attribute::key).collect(Collectors.joining(", "));
    }
}
