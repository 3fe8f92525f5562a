package org.ciconia.mock.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.mock.login.MockLoginTest.MOCK;

import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.util.Base64URL;
import java.time.Clock;
import java.util.List;
import java.util.function.UnaryOperator;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.TestBrowser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The test wallet checks a request, and discloses what the citizen chose. A system test has a real node name each fault. */
class TestWalletTest {
    private final TestBrowser browser = MOCK.newBrowser();
    private AskingNode node;

    @BeforeEach
    void register() throws Exception {
        node = new AskingNode();
        HandmadeSp sp = new HandmadeSp("saml");
        MOCK.admin()
                .add(
                        "sp",
                        "asking",
                        sp.metadata().replace(sp.entityId(), node.url() + "/metadata/sp"),
                        "country",
                        "ES",
                        "enabled",
                        true)
                .ok();
    }

    @AfterEach
    void reset() {
        node.close();
        MOCK.admin().reset();
        MOCK.admin().call("PUT", "/api/faults/wallet?fault=none", null).ok();
    }

    @Test
    void itDisclosesWhatWasAskedAndBindsItToTheRequest() throws Exception {
        BrowserPage page = page();
        assertThat(page.html().text()).contains(node.url(), "CN=Asking node");
        assertThat(page.html().select("[data-claim]").eachAttr("data-claim")).containsExactly("family_name");

        assertThat(browser.open(share(page)).redirect()).hasToString(node.url() + "/wallet/return?response_code=c");

        assertThat(node.lastResponse().path("state").asString()).isEqualTo("s");
        assertThat(disclosed()).containsExactlyInAnyOrder("family_name", "age_equal_or_over", "18");
        String presentation = presentation();
        int end = presentation.lastIndexOf('~') + 1;
        JWSObject binding = JWSObject.parse(presentation.substring(end));
        JsonNode pid = json(presentation.split("\\.", -1)[1]);
        assertThat(binding.verify(
                        new ECDSAVerifier(ECKey.parse(pid.at("/cnf/jwk").toString()))))
                .isTrue();
        assertThat(binding.getPayload().toJSONObject())
                .containsEntry("nonce", "n")
                .containsEntry("aud", AskingNode.clientId())
                .containsEntry(
                        "sd_hash",
                        Base64URL.encode(Crypto.sha256(presentation.substring(0, end)))
                                .toString());
    }

    @Test
    void anOptionalClaimMayBeWithheld() throws Exception {
        browser.open(share(page()).without("optional"));

        assertThat(disclosed()).containsExactly("family_name");
    }

    @ParameterizedTest
    @CsvSource({"18, age_equal_or_over.18, age_equal_or_over", "17, age_in_years, age_in_years"})
    void ofTheWaysToTellAnAgeOnlyTheOneThatIsSentIsShown(String limit, String shown, String sent) throws Exception {
        node.ask(
                claims -> claims.replace(
                                "\"18\"]}",
                                "\"" + limit
                                        + "\"]}, {'id': 'c', 'path': ['age_in_years']}, {'id': 'd', 'path': ['birthdate']}")
                        .replace("[\"a\"]]", "['a', 'c'], ['a', 'd']]")
                        .replace('\'', '"'),
                AskingNode.ACCESS.key());
        BrowserPage page = page();

        assertThat(page.html().select("[data-claim]").eachAttr("data-claim")).containsExactly("family_name", shown);
        assertThat(page.html().select("[name=optional]")).isEmpty();
        browser.open(share(page));
        assertThat(disclosed()).contains(sent).doesNotContain("birthdate");
    }

    @Test
    void aCitizenMayDecline() throws Exception {
        assertThat(browser.open(share(page()).with("action", "decline")).redirect())
                .hasPath("/wallet/return");

        assertThat(node.lastResponse().toString()).contains("access_denied").doesNotContain("vp_token");
    }

    @Test
    void aSecondClickSendsNothingMore() throws Exception {
        BrowserRequest share = share(page());

        assertThat(browser.open(share).redirect()).isEqualTo(browser.open(share).redirect());
        assertThat(node.posted).hasSize(1);
    }

    @Test
    void choicesThatCannotBeSentMayBeMadeAgain() throws Exception {
        node.ask(claims -> claims.replace("family_name", "email"), AskingNode.ACCESS.key());
        BrowserRequest share = share(page());

        assertThat(after(share).html().select("[role=alert]").text()).contains("less than the request needs");
        assertThat(after(share.with("username", "nobody"))
                        .html()
                        .select("[role=alert]")
                        .text())
                .contains("no invented citizen");
        assertThat(node.posted).isEmpty();
    }

    @Test
    void aRefusalIsShownAsText() throws Exception {
        node.answerWith(400, "{\"error\": \"invalid_request\", \"error_description\": \"<b>nonce</b>\"}");

        assertThat(after(share(page()))
                        .html()
                        .select("[data-wallet-error=invalid_request]")
                        .text())
                .contains("<b>nonce</b>");
    }

    @Test
    void theBrowserIsSentOnlyToTheNodeThatAsked() throws Exception {
        node.answerWith(200, "{\"redirect_uri\": \"https://elsewhere.invalid/\"}");

        browser.assertRefused(share(page()), "consumer-url-unknown");
    }

    @ParameterizedTest
    @CsvSource({
        "direct_post.jwt, direct_post, request-invalid",
        "self-issued.me, elsewhere.invalid, request-invalid",
        "x509_hash:, x509_hash:0, request-invalid",
        "/wallet/response/1, /api/parties, consumer-url-unknown",
        "A128GCM, A128CBC-HS256, request-invalid",
        "ECDH-ES, RSA-OAEP, request-invalid",
        "dc+sd-jwt, mso_mdoc, request-invalid",
        "[\"a\"], [\"z\"], request-invalid",
        "\"nonce\", \"once\", request-invalid",
        "'\"state\"', '\"exp\": 1, \"state\"', message-expired"
    })
    void aRequestOutsideTheProfileIsRefused(String good, String bad, String code) throws Exception {
        node.ask(claims -> claims.replace(good, bad), AskingNode.ACCESS.key());

        browser.assertRefused(link(), code);
    }

    @Test
    void theRequestMustBeSignedByTheCertificateThatTheLinkNames() throws Exception {
        browser.assertRefused(link("x509_hash:another", node.url() + "/wallet/request/1"), "issuer-unknown");

        node.ask(
                UnaryOperator.identity(),
                new KeyMaker(Clock.systemUTC()).onCurve("other").key());
        browser.assertRefused(link(), "signature-invalid");
    }

    @Test
    void itFetchesOnlyFromTheWalletRoutesOfARegisteredNode() throws Exception {
        browser.assertRefused(
                link(AskingNode.clientId(), node.url() + "/wallet/request/../response/1"), "issuer-unknown");

        MOCK.admin().reset();
        browser.assertRefused(link(), "issuer-unknown");
        assertThat(node.posted).isEmpty();
    }

    @Test
    void anAdministratorsFaultIsSuggested() throws Exception {
        MOCK.admin().call("PUT", "/api/faults/wallet?fault=revoked", null).ok();

        assertThat(page().html().select("#fault [selected]").val()).isEqualTo("revoked");
        assertThat(MOCK.admin()
                        .call("PUT", "/api/faults/wallet?fault=slow", null)
                        .body())
                .contains("is not one of");
    }

    @Test
    void itsSchemeIsMarkedAsATestAndNamesTheAuthorityInItsKeyFile() {
        JsonNode scheme = JsonMapper.shared()
                .readTree(browser.get("/wallet/scheme.json").html().body().wholeText());

        assertThat(scheme.path("ciconia_test_idp").asBoolean()).isTrue();
        assertThat(scheme.at("/issuers/0/anchors/0").asString())
                .isEqualTo(Certificates.pem(
                        Credential.read(MOCK.file("pid.pem")).chain().get(1)));
    }

    private BrowserRequest link() throws Exception {
        return link(AskingNode.clientId(), node.url() + "/wallet/request/1");
    }

    private static BrowserRequest link(String clientId, String requestUri) {
        return BrowserRequest.get(
                MOCK.url() + "/wallet/authorize?client_id=" + clientId + "&request_uri=" + requestUri);
    }

    private BrowserPage page() throws Exception {
        return after(link());
    }

    private BrowserPage after(BrowserRequest request) {
        return browser.open(browser.open(request).next());
    }

    private static BrowserRequest share(BrowserPage page) {
        return page.next().with("username", "lucia").with("fault", "none");
    }

    private String presentation() throws Exception {
        return node.lastResponse().at("/vp_token/pid/0").asString();
    }

    private List<String> disclosed() throws Exception {
        List<String> parts = List.of(presentation().split("~"));
        return parts.subList(1, parts.size() - 1).stream()
                .map(disclosure -> json(disclosure).path(1).asString())
                .toList();
    }

    private static JsonNode json(String base64) {
        return JsonMapper.shared().readTree(new Base64URL(base64).decode());
    }
}
