package org.ciconia.saml.response;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.problem.Checklist;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.Assertion;
import org.ciconia.saml.profile.ReceivedAttributes;
import org.ciconia.saml.response.ResponseValidator.Pending;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/** Puts the answer to a test login through a login's checks, and notes how each went. It yields a report and never an identity. */
public final class Diagnosis extends Checklist<Check> {

    private final ResponseValidator validator;
    private final SamlParty party;
    private final LoginRequest request;
    private final String requestId;
    private final List<TestReport.Check> rows = new ArrayList<>();
    private final Map<Check, Object> results = new EnumMap<>(Check.class);
    private @Nullable Xml response;

    public Diagnosis(ResponseValidator validator, SamlParty party, LoginRequest request, String requestId) {
        this.validator = validator;
        this.party = party;
        this.request = request;
        this.requestId = requestId;
    }

    public TestReport of(Supplier<SamlMessage> arriving) {
        try {
            SamlMessage message = arriving.get();
            response = message.xml();
            Optional<Pending<String>> login = Optional.of(new Pending<>("test", "", requestId, party.name(), request));
            ResponseValidator.Answer<String> answer = validator.validate(message, issuer -> party, id -> login, this);
            // This throws the refusal that stopped the list, if one did.
            requireNonNull(answer.identity().get());
            if (allPassed()) {
                // As in a login, so that the next test shows an IdP which reuses its IDs.
                answer.message().spendIn(validator.freshness().seen());
            }
        } catch (Refusal refusal) {
            if (refusal.getCause() != null) {
                throw new IllegalStateException("A test login could not be judged", refusal.getCause());
            }
            if (allPassed()) {
                fail(results.containsKey(Check.FIRST_USE) ? Check.FIRST_USE : Check.FORM, refusal);
            }
        }
        boolean contentRead = results.containsKey(Check.RECIPIENT);
        if (!contentRead && results.containsKey(Check.FORM)) {
            rows.add(
                    rows.stream().anyMatch(row -> row.name().equals(Check.RECIPIENT.title))
                            ? TestReport.Check.skipped(
                                    "Content", "it is not read, as the assertion was not made for this test")
                            : TestReport.Check.skipped("Assertion", "there is none that can be read"));
        }
        if (allPassed()) {
            adviseOnDelay();
        }
        return TestReport.of(
                party.name(),
                now(),
                level().orElse(null),
                rows,
                contentRead ? new ReceivedAttributes(party.profile()).in(assertion()) : List.of());
    }

    @Override
    public <T> Optional<T> attempt(Check check, Supplier<T> test) {
        try {
            T result = test.get();
            results.put(check, result);
            rows.add(TestReport.Check.passed(check.title, expected(check), seen(check)));
            return Optional.of(result);
        } catch (Refusal refusal) {
            fail(check, check == Check.LEVEL ? refusal.withActual(Refusal.oneLine(seen(check))) : refusal);
            return Optional.empty();
        }
    }

    @Override
    public void skip(Check check) {
        rows.add(TestReport.Check.skipped(check.title, "there is none, and the policy needs none"));
    }

    private String expected(Check check) {
        Endpoints ours = validator.ours();
        Requirements asked = party.askable(request.requirements());
        return switch (check) {
            case FORM -> "a SAML 2.0 Response";
            case SCHEMA -> "valid";
            case ISSUER, ASSERTION_ISSUER -> party.asIdp().entityId();
            case RESPONSE_SIGNATURE, ASSERTION_SIGNATURE -> "by a key in its metadata";
            case DESTINATION -> ours.consumer();
            case TIME -> "issued just now";
            case FIRST_ANSWER -> requestId;
            case STATUS -> "Success";
            case ENCRYPTION -> party.mustEncrypt() ? "one assertion, encrypted for our key" : "one assertion";
            case RECIPIENT -> ours.consumer() + ", " + requestId;
            case VALIDITY -> "in force now";
            case AUDIENCE -> ours.spEntityId();
            case CONDITIONS -> "only those that we enforce";
            case FIRST_USE -> "an ID that we have not seen";
            case AUTHN_STATEMENT -> "at least one";
            case SESSION -> "a login that is recent enough, and has not ended";
            case LEVEL -> asked.assurance().toString();
            case ATTRIBUTES ->
                "at least " + keys((party.isNationalIdp() ? asked.without(Attribute.IDENTIFIER) : asked).required());
            case SUBJECT -> "a lasting name for the citizen";
            case IDENTIFIER -> party.country() + "/" + request.service().country() + "/...";
        };
    }

    private String seen(Check check) {
        Xml xml = requireNonNull(response);
        return switch (check) {
            case TIME -> "issued at " + xml.requireTime("IssueInstant");
            case ENCRYPTION ->
                xml.children(Ns.SAML, "Assertion").isEmpty() ? "one, encrypted for our key" : "one, in clear";
            case LEVEL ->
                Assertion.contextsIn(assertion())
                                .map(context -> context + ", which counts as ")
                                .orElse("")
                        + level().orElseThrow();
            case ATTRIBUTES ->
                results.get(check) instanceof Map<?, ?> values
                        ? keys(values.keySet().stream()
                                .map(Attribute.class::cast)
                                .sorted()
                                .toList())
                        : "";
            default -> expected(check);
        };
    }

    private Xml assertion() {
        return results.get(Check.ENCRYPTION) instanceof Xml found
                ? found
                : requireNonNull(response).children(Ns.SAML, "Assertion").get(0);
    }

    private Optional<String> level() {
        return results.get(Check.AUTHN_STATEMENT) instanceof Identity believed
                ? Optional.of(believed.level().key())
                : Optional.empty();
    }

    private void fail(Check check, Refusal refusal) {
        rows.add(TestReport.Check.failed(check.title, refusal));
    }

    private void adviseOnDelay() {
        rows.add(TestReport.Check.ofSpeed(
                Duration.between(requireNonNull(response).requireTime("IssueInstant"), now()), "being issued"));
    }

    private boolean allPassed() {
        return rows.stream().noneMatch(TestReport.Check::hasFailed);
    }

    private Instant now() {
        return validator.freshness().times().clock().instant();
    }

    private static String keys(List<Attribute> some) {
        return some.stream().map(Attribute::key).collect(Collectors.joining(", "));
    }
}
