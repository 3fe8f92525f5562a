package org.ciconia.node.login;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.support.Federation;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.ResponseTemplate;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.cases.Delivery;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The branches of a login: the citizen's choices, what is released, and which identifier a citizen gets. */
class LoginFlowTest {
    @BeforeEach
    void register() {
        Federation.register();
    }

    @Test
    void theCitizenCancelsOnTheCountryPage() throws Exception {
        Delivery request = Federation.serviceAsks("");
        BrowserRequest form = request.browser().before("/login/country", request.genuine());

        assertFailure(
                Federation.finish(request.browser(), form.with("action", "cancel")),
                "AuthnFailed",
                "003002 - login-cancelled");
    }

    @Test
    void theCitizenRefusesTheTypes() throws Exception {
        Delivery request = Federation.spainAsks();
        BrowserRequest form = request.browser().before("/consent/types", request.genuine());

        assertFailure(
                Federation.finish(request.browser(), form.with("action", "cancel")),
                "RequestDenied",
                "202007 - type-consent-refused");
    }

    @Test
    void theCitizenRefusesTheValues() throws Exception {
        Delivery answer = Federation.answerTo(Federation.spainAsks());

        assertFailure(
                Federation.finish(answer.browser(), valuesForm(answer).with("action", "cancel")),
                "RequestDenied",
                "202012 - value-consent-refused");
    }

    @Test
    void aCancelAtTheIdpIsPassedOnToThePeer() throws Exception {
        Delivery answer = Federation.answerTo(Federation.spainAsks());
        BrowserRequest failure =
                answer.altered(m -> ResponseTemplate.failed(m, "AuthnFailed", "login-cancelled" + reference()));

        assertFailure(Federation.finish(answer.browser(), failure), "AuthnFailed", "003002 - login-cancelled");
    }

    @ParameterizedTest
    @CsvSource({
        "AuthnFailed, 003002 - login-cancelled",
        "RequestDenied, 202007 - type-consent-refused",
        "RequestDenied, 202012 - value-consent-refused"
    })
    void aNoAtThePeerIsPassedOnToTheService(String status, String reason) throws Exception {
        Delivery answer = Federation.answerTo(Federation.serviceAsks("ES"));
        BrowserRequest failure = answer.altered(m -> ResponseTemplate.failed(m, status, reason + reference()));

        assertFailure(Federation.finish(answer.browser(), failure), status, reason);
    }

    @Test
    void anUnconnectedCountryIsNamed() throws Exception {
        Delivery request = Federation.serviceAsks("");
        request.assertRefused(
                request.browser().before("/login/country", request.genuine()).with("country", "FR"), "country-unknown");
    }

    @Test
    void anotherBrowserCannotGiveConsent() throws Exception {
        BrowserRequest consent = valuesForm(Federation.answerTo(Federation.spainAsks()));
        Delivery other = Federation.answerTo(Federation.spainAsks());
        BrowserRequest othersConsent = valuesForm(other);

        other.assertRefused(consent, "browser-wrong");
        other.assertRefused(othersConsent.with("values", consent.field("values").orElseThrow()), "form-invalid");
    }

    @Test
    void theValuesHaveAnAddressThatOnlyTheirBrowserCanOpen() throws Exception {
        Delivery answer = Federation.answerTo(Federation.spainAsks());
        BrowserRequest values = answer.browser().open(answer.genuine()).next();

        assertThat(values.form()).isNull();
        assertThat(answer.browser().open(values).html().select("dd").text())
                .isNotEmpty()
                .isEqualTo(answer.browser().open(values).html().select("dd").text());
        Federation.answerTo(Federation.spainAsks()).assertRefused(values, "browser-wrong");
    }

    @Test
    void consentGivenTwiceSendsOneAnswerWhichOnlyThatBrowserCanFetch() throws Exception {
        Delivery answer = Federation.answerTo(Federation.spainAsks());
        BrowserRequest consent = valuesForm(answer);
        BrowserPage first = answer.browser().open(consent);
        BrowserRequest again =
                BrowserRequest.get(first.html().select("noscript a").attr("href"));

        assertThat(answer.browser().open(consent).next()).isEqualTo(first.next());
        assertThat(answer.browser().open(again).next()).isEqualTo(first.next());
        answer.assertRefused(consent.with("action", "cancel"), "login-unknown");
        Delivery other = Federation.answerTo(Federation.spainAsks());
        other.assertRefused(consent, "login-unknown");
        other.assertRefused(again, "form-invalid");
    }

    @Test
    void theSameChoiceAfterBackSendsANewRequest() throws Exception {
        Delivery request = Federation.serviceAsks("");
        TestBrowser browser = request.browser();
        BrowserRequest countries = browser.open(request.genuine()).next();
        BrowserRequest form = browser.open(countries).next().with("country", "ES");
        BrowserRequest first = browser.open(form).next();

        assertThat(browser.open(form).next()).as("a double click").isEqualTo(first);
        assertThat(browser.open(browser.open(countries).next().with("country", "ES"))
                        .next())
                .isNotEqualTo(first);
    }

    @Test
    void onlyRequestedAndTickedAttributesCrossTheBorder() throws Exception {
        Delivery request = Federation.spainAsks("givenName", "eMail");
        Delivery answer = Federation.answerTo(
                request.browser(),
                request.browser().before("/consent/types", request.genuine()).with("optional", "givenName"));

        Message acrossBorder =
                Federation.finish(answer.browser(), answer.altered(m -> m.text("NameID", "national-number")));

        assertThat(answer.decrypted().attributeNames()).contains("EmailAddress", "Gender");
        assertThat(acrossBorder.attributeNames())
                .containsExactlyInAnyOrder("eIdentifier", "givenName", "surname", "dateOfBirth", "citizenQAALevel");
        assertThat(acrossBorder.xml()).doesNotContain("national-number", "ana@example.org");
    }

    @Test
    void tickingWhatWasNotRequestedReleasesNothing() throws Exception {
        Delivery request = Federation.spainAsks("eMail");
        BrowserRequest form = request.browser().before("/consent/types", request.genuine());

        assertThat(Federation.finish(request.browser(), form.with("optional", "gender"))
                        .attributeNames())
                .contains("surname")
                .doesNotContain("gender");
    }

    @Test
    void whatAPeerAddsUnaskedIsNotPassedOn() throws Exception {
        Delivery answer = Federation.answerTo(Federation.serviceAsks("ES"));
        BrowserRequest withGender = answer.altered(m -> m.attribute("eMail")
                .set("Attribute", "Name", HandmadeSp.STORK + "gender")
                .text("AttributeValue", "F"));

        assertThat(Federation.finish(answer.browser(), withGender).attributeNames())
                .contains("surname")
                .doesNotContain("gender");
    }

    @Test
    void relayStateReturnsUnchanged() throws Exception {
        Delivery request = Federation.serviceAsks("ES");
        String state = "a \"b\" <c> & ñ";

        assertThat(Federation.lastRequest(request.browser(), request.genuine().with("RelayState", state))
                        .field("RelayState"))
                .hasValue(state);
    }

    @Test
    void anIdentifierIsStableAndDiffersBetweenCitizens() throws Exception {
        assertThat(identifierOf("ana")).isEqualTo(identifierOf("ana")).isNotEqualTo(identifierOf("berta"));
    }

    @Test
    void subjectsThatDifferByAWideSpaceAreDifferentCitizens() throws Exception {
        assertThat(identifierOf("\n  ana ")).isEqualTo(identifierOf("ana"));
        assertThat(identifierOf("ana\u2003")).hasSize(1).isNotEqualTo(identifierOf("ana"));
    }

    @Test
    void anIdpCountsOnlyUpToItsRegisteredLevel() throws Exception {
        Federation.ADMIN.change("national", Map.of("level", "substantial")).ok();
        Delivery answer = Federation.answerTo(Federation.spainAsks());
        Delivery forHigh = Federation.spainAsks();

        assertThat(Federation.finish(
                                answer.browser(), answer.altered(m -> m.text("AuthnContextClassRef", Level.HIGH.uri())))
                        .values("citizenQAALevel"))
                .containsExactly("3");
        forHigh.assertRefused(
                forHigh.altered(m -> m.text("QualityAuthenticationAssuranceLevel", "4")), "level-unavailable");
    }

    private static List<String> identifierOf(String subject) throws Exception {
        Delivery answer = Federation.answerTo(Federation.spainAsks());
        return Federation.finish(answer.browser(), answer.altered(m -> m.text("NameID", subject)))
                .values("eIdentifier");
    }

    private static BrowserRequest valuesForm(Delivery answer) {
        return answer.browser().before("/consent/values", answer.genuine());
    }

    /** How another Ciconia server ends its StatusMessage. */
    private static String reference() {
        return " (reference " + new Refusal(ErrorCode.LOGIN_CANCELLED, "a yes", "a no").reference() + ")";
    }

    private static void assertFailure(Message answer, String status, String reason) {
        assertThat(answer.statusCodes()).containsExactly("Responder", status);
        assertThat(answer.find("StatusMessage").getTextContent()).startsWith(reason);
        assertThat(answer.all("Assertion")).isEmpty();
    }
}
