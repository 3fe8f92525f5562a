package org.ciconia.wallet.response;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.wallet.response.Check.ANSWER;
import static org.ciconia.wallet.response.Check.ATTRIBUTES;
import static org.ciconia.wallet.response.Check.AUDIENCE;
import static org.ciconia.wallet.response.Check.COUNTRY;
import static org.ciconia.wallet.response.Check.DISCLOSURES;
import static org.ciconia.wallet.response.Check.ENCRYPTION;
import static org.ciconia.wallet.response.Check.FORM;
import static org.ciconia.wallet.response.Check.ISSUER;
import static org.ciconia.wallet.response.Check.KEY_BINDING;
import static org.ciconia.wallet.response.Check.NONCE;
import static org.ciconia.wallet.response.Check.SD_HASH;
import static org.ciconia.wallet.response.Check.SIGNATURE;
import static org.ciconia.wallet.response.Check.STATE;
import static org.ciconia.wallet.response.Check.STATUS;
import static org.ciconia.wallet.response.Check.SUBJECT;
import static org.ciconia.wallet.response.Check.TIME;
import static org.ciconia.wallet.response.Check.TYPE;
import static org.ciconia.wallet.response.Check.VALIDITY;

import com.nimbusds.jose.CompressionAlgorithm;
import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import com.nimbusds.jose.util.Base64URL;
import java.security.PrivateKey;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.testkit.HandmadeAnswer;
import org.ciconia.testkit.HandmadeWallet;
import org.ciconia.wallet.Schemes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case changes one thing in a valid answer. A login must refuse it, and a test login must name the check. */
class FaultyAnswerTest extends WithWallet {
    private static final long T = NOW.getEpochSecond();
    private static final PrivateKey OTHER_KEY = KEYS.onCurve("Other").key();

    static Stream<Arguments> envelopes() {
        return Stream.of(
                fault(
                        "compressed",
                        ENCRYPTION,
                        "algorithm-not-allowed",
                        a -> a.encryption.compressionAlgorithm(CompressionAlgorithm.DEF)),
                fault(
                        "CBC",
                        ENCRYPTION,
                        "algorithm-not-allowed",
                        a -> a.encryption =
                                new JWEHeader.Builder(JWEAlgorithm.ECDH_ES, EncryptionMethod.A128CBC_HS256)),
                fault(
                        "key wrap",
                        ENCRYPTION,
                        "algorithm-not-allowed",
                        a -> a.encryption =
                                new JWEHeader.Builder(JWEAlgorithm.ECDH_ES_A128KW, EncryptionMethod.A128GCM)),
                fault("another kid", ENCRYPTION, "decryption-failed", a -> a.encryption.keyID("other")),
                fault("oversized", ENCRYPTION, "message-too-large", a -> a.parameters.put("x", "x".repeat(300_000))),
                fault("deep answer", ENCRYPTION, "json-too-deep", a -> a.parameters.put("x", nested(20))),
                fault("deep JWE header", ENCRYPTION, "json-too-deep", a -> a.encryption.customParam("x", nested(20))),
                fault("another state", STATE, "state-wrong", a -> a.parameters.put("state", "other")),
                fault("no state", STATE, "state-wrong", a -> a.parameters.remove("state")),
                fault("declined", ANSWER, "login-cancelled", a -> a.parameters.put("error", "access_denied")),
                fault("own error", ANSWER, "wallet-refused", a -> a.parameters.put("error", "Erika has none")),
                token("no presentation", ANSWER, a -> Map.of()),
                token("two presentations", ANSWER, a -> Map.of("pid", List.of(a.presentation(), a.presentation()))),
                token("another query too", ANSWER, a -> Map.of("pid", List.of(a.presentation()), "x", List.of())),
                token("no array", ANSWER, a -> Map.of("pid", a.presentation())),
                token("an mdoc", FORM, a -> Map.of("pid", List.of("o2d2ZXJzaW9u"))),
                fault("deep PID", FORM, "json-too-deep", a -> a.payload.put("x", nested(20))),
                fault("deep key binding", FORM, "json-too-deep", a -> a.binding.put("x", nested(20))),
                disclosures(
                        "deep disclosure",
                        FORM,
                        "json-too-deep",
                        list -> list.add(Base64URL.encode("[".repeat(50_000)).toString())),
                disclosures(
                        "too many disclosures",
                        FORM,
                        "message-too-large",
                        list -> list.addAll(Collections.nCopies(300, "W10"))),
                disclosures("empty disclosure", FORM, "wallet-answer-invalid", list -> list.add("")),
                disclosures(
                        "null disclosure", FORM, "disclosure-invalid", list -> list.add(HandmadeWallet.encode(null))),
                disclosures(
                        "short disclosure",
                        FORM,
                        "disclosure-invalid",
                        list -> list.add(HandmadeWallet.encode(List.of("Erika")))));
    }

    static Stream<Arguments> pids() {
        return Stream.of(
                fault(
                        "untrusted issuer",
                        ISSUER,
                        "pid-issuer-untrusted",
                        a -> a.signedBy(
                                KEYS.forMetadata("Invented PID provider", KEYS.authority("Invented PID authority")))),
                fault("no x5c", ISSUER, "pid-issuer-untrusted", a -> a.header.remove("x5c")),
                fault("no certificate", ISSUER, "pid-issuer-untrusted", a -> a.header.put("x5c", List.of("AAAA"))),
                fault("issuer's signature", SIGNATURE, "signature-invalid", a -> a.issuerKey = OTHER_KEY),
                fault("alg none", SIGNATURE, "algorithm-not-allowed", a -> a.header.put("alg", "none")),
                fault("alg HS256", SIGNATURE, "algorithm-not-allowed", a -> a.header.put("alg", "HS256")),
                fault("alg of another key type", SIGNATURE, "signature-invalid", a -> a.header.put("alg", "RS256")),
                fault("crit", SIGNATURE, "wallet-answer-invalid", a -> a.header.put("crit", List.of("b64"))),
                fault("typ", TYPE, "pid-type-wrong", a -> a.header.put("typ", "JWT")),
                fault("vct", TYPE, "pid-type-wrong", a -> a.payload.put("vct", "urn:example:library-card")),
                fault("expired", VALIDITY, "pid-expired", a -> a.payload.put("exp", T - 60)),
                fault("not yet valid", VALIDITY, "pid-expired", a -> a.payload.put("nbf", T + 61)),
                fault("no exp", VALIDITY, "wallet-answer-invalid", a -> a.payload.remove("exp")),
                fault("absurd exp", VALIDITY, "wallet-answer-invalid", a -> a.payload.put("exp", Long.MAX_VALUE)));
    }

    static Stream<Arguments> disclosedClaims() {
        return Stream.of(
                fault("_sd_alg", SD_HASH, "algorithm-not-allowed", a -> a.payload.put("_sd_alg", "md5")),
                disclosures(
                        "unreferenced",
                        DISCLOSURES,
                        "disclosure-invalid",
                        list -> list.add(HandmadeWallet.encode(List.of("salt", "email", "e@example.org")))),
                disclosures("repeated", DISCLOSURES, "disclosure-invalid", list -> list.add(list.get(0))),
                fault(
                        "repeated digest",
                        DISCLOSURES,
                        "disclosure-invalid",
                        a -> a.payload.put("_sd", List.of("decoy", "decoy"))),
                fault("name taken", DISCLOSURES, "disclosure-invalid", a -> a.payload.put("given_name", "Other")),
                fault(
                        "chained disclosures",
                        DISCLOSURES,
                        "json-too-deep",
                        a -> showAll(a).claims.put("x", nested(40))),
                fault(
                        "disclosable status",
                        DISCLOSURES,
                        "disclosure-invalid",
                        a -> showAll(a).claims.put("status", a.payload.remove("status"))),
                fault(
                        "disclosable cnf",
                        KEY_BINDING,
                        "key-binding-missing",
                        a -> showAll(a).claims.put("cnf", a.payload.remove("cnf"))),
                fault(
                        "disclosable nbf",
                        DISCLOSURES,
                        "disclosure-invalid",
                        a -> showAll(a).claims.put("nbf", T)),
                fault(
                        "withheld part of status",
                        DISCLOSURES,
                        "disclosure-invalid",
                        a -> a.payload.put("status", Map.of("_sd", List.of("digest")))),
                fault("another country", COUNTRY, "pid-country-wrong", a -> a.claims.put("issuing_country", "FR")),
                fault("no country", COUNTRY, "attribute-missing", a -> a.claims.remove("issuing_country")));
    }

    static Stream<Arguments> bindings() {
        return Stream.of(
                fault("no key binding", KEY_BINDING, "key-binding-missing", a -> a.bindingKey = null),
                fault("no cnf", KEY_BINDING, "key-binding-missing", a -> a.payload.remove("cnf")),
                fault(
                        "shared secret",
                        KEY_BINDING,
                        "key-binding-invalid",
                        a -> a.payload.put("cnf", Map.of("jwk", Map.of("kty", "oct", "k", "AAAA")))),
                fault("holder's signature", KEY_BINDING, "key-binding-invalid", a -> a.bindingKey = OTHER_KEY),
                fault("binding's typ", KEY_BINDING, "key-binding-invalid", a -> a.bindingHeader.put("typ", "JWT")),
                fault("binding's alg", KEY_BINDING, "algorithm-not-allowed", a -> a.bindingHeader.put("alg", "none")),
                fault("nonce", NONCE, "nonce-wrong", a -> a.binding.put("nonce", "other")),
                fault("no nonce", NONCE, "nonce-wrong", a -> a.binding.remove("nonce")),
                fault("aud", AUDIENCE, "audience-wrong", a -> a.binding.put("aud", "x509_hash:other")),
                fault(
                        "aud among others",
                        AUDIENCE,
                        "audience-wrong",
                        a -> a.binding.put("aud", List.of(a.binding.get("aud"), "other"))),
                fault("early iat", TIME, "message-expired", a -> a.binding.put("iat", T - 360)),
                fault("late iat", TIME, "message-from-future", a -> a.binding.put("iat", T + 61)),
                fault("no iat", TIME, "wallet-answer-invalid", a -> a.binding.remove("iat")),
                fault(
                        "sd_hash",
                        SD_HASH,
                        "sd-hash-wrong",
                        a -> a.binding.put("sd_hash", HandmadeWallet.digest("other"))));
    }

    static Stream<Arguments> citizens() {
        return Stream.of(
                fault("revoked", STATUS, "pid-revoked", a -> a.statusAt(HandmadeWallet.REVOKED)),
                fault("suspended", STATUS, "pid-suspended", a -> a.statusAt(HandmadeWallet.SUSPENDED)),
                fault("issuer's own status", STATUS, "pid-status-unknown", a -> a.statusAt(3)),
                fault("index beyond the list", STATUS, "pid-status-unknown", a -> a.statusAt(8)),
                fault("negative index", STATUS, "pid-status-unknown", a -> a.statusAt(-1)),
                fault("long-lived without status", STATUS, "pid-status-unknown", a -> a.payload.remove("status")),
                fault(
                        "another mechanism",
                        STATUS,
                        "pid-status-unknown",
                        a -> a.payload.put("status", Map.of("other", 1))),
                fault(
                        "no web address",
                        STATUS,
                        "pid-status-unknown",
                        a -> a.payload.put(
                                "status", Map.of("status_list", Map.of("uri", "urn:example:list", "idx", 0)))),
                fault("name withheld", ATTRIBUTES, "attribute-missing", a -> a.claims.remove("given_name")),
                fault(
                        "name as an object",
                        ATTRIBUTES,
                        "attribute-invalid",
                        a -> a.claims.put("given_name", Map.of("a", "Erika"))),
                fault(
                        "identifier withheld",
                        SUBJECT,
                        "attribute-missing",
                        a -> a.claims.remove(HandmadeWallet.IDENTIFYING_CLAIM)),
                fault(
                        "blank identifier",
                        SUBJECT,
                        "subject-unusable",
                        a -> a.claims.put(HandmadeWallet.IDENTIFYING_CLAIM, " ")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"envelopes", "pids", "disclosedClaims", "bindings", "citizens"})
    void isRefusedByItsOwnCheck(String name, Check check, String code, Consumer<HandmadeAnswer> change) {
        Exchange exchange = exchange().with(change);

        assertThat(exchange.refusal().error().code()).isEqualTo(code);
        assertThat(wallet.fetches).as("status lists fetched").hasValueLessThan(check.compareTo(STATUS) < 0 ? 1 : 2);
        assertThat(exchange.post(exchange.response()).message().verified())
                .as("verified")
                .isEqualTo(check.compareTo(SD_HASH) > 0);
        TestReport.Check failed = exchange.report().checks().stream()
                .filter(TestReport.Check::hasFailed)
                .findFirst()
                .orElseThrow();
        assertThat(failed.name()).isEqualTo(check.title());
        assertThat(failed.code()).isEqualTo(code);
    }

    @Test
    void anAnswerToAnotherRequestDoesNotOpen() {
        Exchange first = exchange().with(a -> a.encryption.keyID(null));
        assertThat(first.identity().attributes()).isNotEmpty();

        assertThat(exchange().refusalOf(first.response()).error()).isEqualTo(ErrorCode.DECRYPTION_FAILED);
    }

    @Test
    void aPresentationReplayedInANewAnswerHasTheWrongNonce() {
        String earlier = exchange().answer.presentation();
        Exchange replay = exchange().with(a -> a.parameters.put("vp_token", Map.of("pid", List.of(earlier))));

        assertThat(replay.refusal().error()).isEqualTo(ErrorCode.NONCE_WRONG);
        assertThat(replay.post(replay.response()).message().verified()).isFalse();
        assertThat(replay.report().attributes()).isEmpty();
        assertThat(wallet.fetches).hasValue(0);
    }

    @Test
    void aDisclosureTakenOutAfterTheKeyBindingBreaksTheHash() {
        Exchange exchange = exchange().with(FaultyAnswerTest::showAll);
        String shortened = exchange.answer.presentation().replaceFirst("~[^~]+~", "~");
        exchange.answer.parameters.put("vp_token", Map.of("pid", List.of(shortened)));

        assertThat(exchange.report().checks())
                .extracting(TestReport.Check::code)
                .contains("sd-hash-wrong");
    }

    @Test
    void onlyAnErrorMayComeUnencrypted() {
        Exchange exchange = exchange();
        String state = exchange.request.state();

        assertThat(Stream.of(
                                new WalletResponse("", "access_denied", state),
                                new WalletResponse("", "invalid_request", ""),
                                new WalletResponse("", "access_denied", "other"),
                                new WalletResponse("", "", state),
                                Exchange.form(exchange.answer.presentation()))
                        .map(response -> exchange.refusalOf(response).error().code()))
                .containsExactly(
                        "login-cancelled",
                        "wallet-refused",
                        "state-wrong",
                        "wallet-answer-invalid",
                        "wallet-answer-invalid");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "[]", "{\"state\":\"Erika\",\"state\":\"b\"}", "{} Erika", "{Erika}"})
    void onlyOneStrictJsonObjectIsAnAnswer(String text) {
        Exchange exchange = exchange();

        assertThat(exchange.refusalOf(Exchange.form(exchange.answer.encrypted(text)))
                        .error())
                .isEqualTo(ErrorCode.WALLET_ANSWER_INVALID);
    }

    /** A test login runs the later checks too, so this reaches more code than a login does. */
    @Test
    void aMemberOfAnyTypeGivesAReportAndNoException() {
        List<Object> values =
                Arrays.asList(null, "", -1, 1e300, List.of(1), Map.of("jwk", Map.of("kty", "EC"), "...", 1));
        Exchange exchange = exchange().with(FaultyAnswerTest::showAll);
        HandmadeAnswer a = exchange.answer;
        for (Map<String, Object> part : List.of(a.header, a.payload, a.bindingHeader, a.binding, a.claims)) {
            for (String name : List.copyOf(part.keySet())) {
                Object valid = part.get(name);
                for (Object value : values) {
                    part.put(name, value);
                    TestReport report = Diagnosis.ofPresentation(
                            a.presentation(), List.of(Schemes.issuerOf(wallet)), CLOCK, Limits.DEFAULT);
                    assertThat(report.checks()).as("%s as %s", name, value).isNotEmpty();
                }
                part.put(name, valid);
            }
        }
    }

    private static HandmadeAnswer showAll(HandmadeAnswer answer) {
        answer.disclosesAll = true;
        return answer;
    }

    private static Object nested(int depth) {
        return depth == 0 ? "Erika" : Map.of("x", nested(depth - 1));
    }

    private static Arguments fault(String name, Check check, String code, Consumer<HandmadeAnswer> change) {
        return Arguments.of(name, check, code, change);
    }

    private static Arguments token(String name, Check check, Function<HandmadeAnswer, Object> token) {
        return fault(name, check, "wallet-answer-invalid", a -> a.parameters.put("vp_token", token.apply(a)));
    }

    private static Arguments disclosures(String name, Check check, String code, Consumer<List<String>> change) {
        return fault(name, check, code, a -> a.disclosures = change);
    }
}
