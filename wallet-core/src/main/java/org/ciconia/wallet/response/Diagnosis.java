package org.ciconia.wallet.response;

import java.time.Clock;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.oidc.claims.ClaimMapping;
import org.ciconia.wallet.claims.PidClaims;
import org.ciconia.wallet.credential.Json;
import org.ciconia.wallet.party.PidIssuer;
import org.ciconia.wallet.party.WalletScheme;
import org.ciconia.wallet.request.WalletRequest;

/** Puts an answer through a login's checks, notes how each went, and goes on where it can. It yields a report, never an identity. */
public final class Diagnosis {
    private final Rows rows;

    private Diagnosis(Map<Check, String> skipped) {
        this.rows = new Rows(skipped);
    }

    /** For a test login. The report shows claims only if their holder presented them for this request. */
    public static TestReport ofAnswer(
            ResponseValidator validator,
            WalletScheme scheme,
            Requirements asked,
            WalletRequest request,
            WalletResponse response) {
        Diagnosis diagnosis = new Diagnosis(Map.of());
        Rows rows = diagnosis.rows;
        String level = null;
        try {
            level = validator
                    .identityIn(scheme, asked, request, response, rows)
                    .level()
                    .key();
        } catch (Refusal stopped) {
            rows.list.add(TestReport.Check.skipped(
                    "Status and attributes", "they are not checked, as a check above has failed"));
        }
        return TestReport.of(
                scheme.name(),
                validator.clock().instant(),
                level,
                rows.list,
                rows.isForThisRequest() ? diagnosis.received(scheme.mapping()) : List.of());
    }

    /**
     * For a presentation on its own. It calls nobody, and skips what only the request could tell.
     *
     * @param issuers empty to leave the chain unchecked
     */
    public static TestReport ofPresentation(String text, List<PidIssuer> issuers, Clock clock, Limits limits) {
        Map<Check, String> skipped = new EnumMap<>(Check.class);
        Stream.of(Check.TYPE, Check.COUNTRY, Check.NONCE, Check.AUDIENCE)
                .forEach(check -> skipped.put(check, "only the request says what is expected"));
        if (issuers.isEmpty()) {
            skipped.put(Check.ISSUER, "no anchor was given, so anyone may have issued it");
        }
        Diagnosis diagnosis = new Diagnosis(skipped);
        Rows rows = diagnosis.rows;
        try {
            ResponseValidator.shownIn(text, new Expectation(issuers, List.of(), "", "", ""), clock, limits, rows);
            rows.list.add(TestReport.Check.skipped(Check.STATUS.title(), "its list is not fetched"));
        } catch (Refusal stopped) {
            rows.list.add(TestReport.Check.skipped("Claims", "they are not read, as a check above has failed"));
        }
        return TestReport.of(
                rows.resultOf(Check.ISSUER, PidIssuer.class).map(PidIssuer::id).orElse(""),
                clock.instant(),
                null,
                rows.list,
                diagnosis.received(new ClaimMapping(List.of(), List.of(), null, Vocabulary.STANDARD)));
    }

    private List<TestReport.Received> received(ClaimMapping mapping) {
        String identifier = rows.resultOf(Check.ISSUER, PidIssuer.class)
                .map(PidIssuer::identifyingClaim)
                .orElse(null);
        return rows.resultOf(Check.DISCLOSURES, Json.class)
                .map(claims -> new PidClaims(mapping).received(claims.members(), identifier))
                .orElse(List.of());
    }

    private static final class Rows extends Progress {
        private final List<TestReport.Check> list = new ArrayList<>();
        private final Map<Check, String> skipped;

        Rows(Map<Check, String> skipped) {
            this.skipped = skipped;
        }

        @Override
        public <T> Optional<T> attempt(Check check, Supplier<T> test) {
            String because = skipped.get(check);
            if (because != null) {
                list.add(TestReport.Check.skipped(check.title(), because));
                return Optional.empty();
            }
            try {
                Optional<T> result = super.attempt(check, test);
                list.add(TestReport.Check.passed(check.title(), check.expected(), seen(check, result.orElseThrow())));
                return result;
            } catch (Refusal refusal) {
                list.add(TestReport.Check.failed(check.title(), refusal));
                return Optional.empty();
            }
        }

        /** These rows are stored, so they name no value of the citizen's. */
        private static String seen(Check check, Object result) {
            return switch (check) {
                case ENCRYPTION ->
                    ((Parameters) result).json().has("error")
                            ? "an error, which need not be encrypted"
                            : check.expected();
                case ISSUER -> ((PidIssuer) result).id();
                case LEVEL -> ((Identity) result).level().key();
                case ATTRIBUTES ->
                    ((Identity) result)
                            .attributes().keySet().stream().map(Attribute::key).collect(Collectors.joining(", "));
                default -> check.expected();
            };
        }
    }
}
