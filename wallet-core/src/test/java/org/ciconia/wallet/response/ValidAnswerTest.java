package org.ciconia.wallet.response;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.testkit.HandmadeAnswer;
import org.ciconia.testkit.HandmadeWallet;
import org.ciconia.wallet.Schemes;
import org.ciconia.wallet.party.WalletScheme;
import org.junit.jupiter.api.Test;

class ValidAnswerTest extends WithWallet {

    @Test
    void givesWhatWasAskedForAndDropsTheRest() {
        Exchange exchange = exchange().with(a -> {
            a.disclosesAll = true;
            a.claims.put("representativeGivenName", "Max");
        });

        ResponseValidator.Answer answer = exchange.post(exchange.response());

        assertThat(answer.message().verified()).isTrue();
        assertThat(answer.identity().get().level()).isEqualTo(Level.HIGH);
        assertThat(answer.identity().get().attributes())
                .containsOnly(
                        entry(Attribute.IDENTIFIER, List.of("12:pid-provider:T22000129")),
                        entry(Attribute.GIVEN_NAME, List.of("Erika")),
                        entry(Attribute.SURNAME, List.of("Mustermann")));
    }

    @Test
    void aQuestionAboutAgeNeverYieldsTheDateOfBirth() {
        Requirements adult = Schemes.requiring(Attribute.AGE_OVER);

        for (String lacking : List.of("birthdate", "age_equal_or_over")) {
            assertThat(exchange(adult)
                            .with(a -> a.claims.remove(lacking))
                            .identity()
                            .attributes())
                    .containsOnly(entry(Attribute.AGE_OVER, List.of(">=18")));
        }
    }

    @Test
    void anOptionalClaimMayBeWithheld() {
        Requirements asked = USUAL.with(
                List.of(), List.of(Attribute.GIVEN_NAME, Attribute.GENDER, Attribute.EMAIL, Attribute.IDENTIFIER));

        assertThat(exchange(asked)
                        .with(a -> a.claims.remove("given_name"))
                        .identity()
                        .attributes())
                .containsOnly(entry(Attribute.GENDER, List.of("Female")));
    }

    @Test
    void theOperatorsPolicyCapsTheLevelAndGreeceIsEl() {
        WalletScheme scheme = Schemes.of("EL", Level.SUBSTANTIAL, null, Schemes.issuerOf(wallet));

        assertThat(exchange(scheme, USUAL)
                        .with(a -> a.claims.put("issuing_country", "GR"))
                        .identity()
                        .level())
                .isEqualTo(Level.SUBSTANTIAL);
    }

    @Test
    void timesAtTheEdgeAndEitherCipherWillDo() {
        long now = NOW.getEpochSecond();
        Stream.<Consumer<HandmadeAnswer>>of(
                        a -> a.binding.put("iat", now - 359),
                        a -> a.binding.put("iat", now + 60),
                        a -> a.payload.put("exp", now - 59),
                        a -> a.payload.remove("_sd_alg"),
                        a -> a.encryption = new JWEHeader.Builder(JWEAlgorithm.ECDH_ES, EncryptionMethod.A256GCM))
                .forEach(change -> assertThat(exchange().with(change).identity().attributes())
                        .hasSize(3));
    }

    @Test
    void onlyAPidThatLivesADayAtMostNeedsNoStatus() {
        Exchange exchange = exchange().with(a -> a.payload.remove("status"));
        Map<String, Object> payload = exchange.answer.payload;
        long issued = (Long) payload.get("iat");

        payload.put("exp", issued + 86_400);
        assertThat(exchange.identity().attributes()).hasSize(3);
        payload.put("exp", issued + 86_401);
        assertThat(exchange.refusal().error()).isEqualTo(ErrorCode.PID_STATUS_UNKNOWN);
    }

    @Test
    void aPidWhoseStartIsDisclosableIsJudgedByWhatIsLeftOfItsLife() {
        Exchange exchange = exchange().with(a -> {
            a.payload.remove("status");
            a.claims.put("iat", a.payload.remove("iat"));
        });
        long latest = NOW.getEpochSecond() + 86_400 + 60;

        assertThat(exchange.with(a -> a.payload.put("exp", latest)).identity().attributes())
                .hasSize(3);
        assertThat(exchange.with(a -> a.payload.put("exp", latest + 1))
                        .refusal()
                        .error())
                .isEqualTo(ErrorCode.PID_STATUS_UNKNOWN);
    }

    @Test
    void aWalletThatDisclosesOnlyNamedMembersStillGivesTheAddressAndThePlaceOfBirth() {
        Exchange exchange = exchange(Schemes.requiring(Attribute.ADDRESS, Attribute.PLACE_OF_BIRTH))
                .with(a -> a.disclosesOnlyNamedMembers = true);

        assertThat(exchange.identity().first(Attribute.ADDRESS).orElseThrow()).contains("Heidestraße", "51147", "Köln");
        assertThat(exchange.identity().first(Attribute.PLACE_OF_BIRTH)).contains("Berlin");
        exchange.answer.claims.put("place_of_birth", Map.of("country", "DE"));
        assertThat(exchange.identity().first(Attribute.PLACE_OF_BIRTH)).contains("DE");
    }

    @Test
    void aNumberIdentifiesOnlyIfItIsExact() {
        assertThat(identifiedBy(9_007_199_254_740_993L).identity().first(Attribute.IDENTIFIER))
                .contains("12:pid-provider:9007199254740993");
        assertThat(identifiedBy(1.5).refusal().error()).isEqualTo(ErrorCode.SUBJECT_UNUSABLE);
    }

    @Test
    void aTestLoginListsEveryCheckAndWhatBecameOfEachClaim() {
        TestReport report = exchange().with(a -> a.disclosesAll = true).report();

        assertThat(report.passed()).isTrue();
        assertThat(report.level()).isEqualTo("high");
        assertThat(report.checks())
                .extracting(TestReport.Check::name)
                .isEqualTo(Stream.of(Check.values()).map(Check::title).toList());
        assertThat(report.attributes())
                .extracting(claim -> claim.name() + "=" + claim.mappedTo())
                .contains(
                        "given_name=givenName",
                        "sex=gender",
                        "age_equal_or_over.18=isAgeOver",
                        "personal_administrative_number=subject")
                .noneMatch(claim -> claim.endsWith("=null"));
        assertThat(report.withoutValues().toString()).doesNotContain("Erika", "1984", "T22000129");
    }

    @Test
    void aTestLoginGoesOnAfterAFailedCheck() {
        TestReport report = exchange()
                .with(a -> {
                    a.payload.put("vct", "other");
                    a.claims.put("issuing_country", "FR");
                    a.statusAt(HandmadeWallet.REVOKED);
                })
                .report();

        assertThat(report.checks())
                .filteredOn(TestReport.Check::hasFailed)
                .extracting(TestReport.Check::code)
                .containsExactly("pid-type-wrong", "pid-country-wrong", "pid-revoked");
    }

    @Test
    void aTestLoginFetchesNothingForAPidThatNoTrustedIssuerSigned() {
        exchange().with(a -> a.issuerKey = KEYS.onCurve("Other").key()).report();
        exchange()
                .with(a -> a.signedBy(KEYS.forMetadata("Other", KEYS.authority("Other authority"))))
                .report();

        assertThat(wallet.fetches).hasValue(0);
    }

    @Test
    void aBarePresentationIsCheckedAsFarAsItCanBeWithoutAnyCall() {
        String presentation = exchange().answer.presentation();

        TestReport report = Diagnosis.ofPresentation(presentation, List.of(), CLOCK, Limits.DEFAULT);

        assertThat(report.passed()).isTrue();
        assertThat(report.checks())
                .filteredOn(check -> check.result().equals("skipped"))
                .extracting(TestReport.Check::name)
                .containsExactly("Issuer", "Nonce", "Audience", "Type", "Country", "Status");
        assertThat(report.attributes())
                .flatExtracting(TestReport.Received::values)
                .contains("Erika");
        assertThat(wallet.fetches).hasValue(0);
    }

    private Exchange identifiedBy(Object value) {
        return exchange().with(a -> a.claims.put(HandmadeWallet.IDENTIFYING_CLAIM, value));
    }
}
