package org.ciconia.node.logout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.logout.Visitor.SERVICE_LOGOUT;
import static org.ciconia.node.logout.Visitor.endpoint;
import static org.ciconia.node.logout.Visitor.signed;
import static org.ciconia.node.logout.Visitor.title;
import static org.ciconia.node.support.Partners.replacing;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.node.support.Partners;
import org.ciconia.node.support.TestNode;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.Message;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A SAML service signs a citizen out, and no IdP has a session. */
class SingleLogoutTest {
    private static final String SLO = "/saml/slo";

    private final Visitor visitor = new Visitor();
    private final String request = Visitor.logoutRequest(Partners.SP, SLO, "<NameID>DE/DE/1</NameID>");

    @BeforeEach
    void register() {
        Visitor.register();
    }

    @Test
    void theSignedAnswerGoesToTheRegisteredAddressWithTheRelayState() throws Exception {
        Instant start = Instant.now();

        BrowserRequest sent = visitor.leaves(signed(SLO, request).with("RelayState", "a&b=<ü>"));

        assertThat(sent.url()).hasToString(SERVICE_LOGOUT);
        assertThat(sent.field("RelayState")).contains("a&b=<ü>");
        assertThat(sent.field("SAMLResponse")).isPresent();
        Message answer = Message.in(sent);
        assertThat(Forger.verifies(answer, TestNode.SIGNING_KEY)).isTrue();
        assertThat(answer.statusCodes()).containsExactly("Success");
        assertThat(answer.root().getAttribute("InResponseTo"))
                .isEqualTo(Message.parse(request).root().getAttribute("ID"));
        assertThat(answer.root().getAttribute("Destination")).isEqualTo(SERVICE_LOGOUT);
        assertThat(TestNode.trailSince(start))
                .contains("logout-request-in shop received", "logout-response-out shop sent");
    }

    @Test
    void aRedirectIsAnsweredAtTheResponseLocation() {
        Visitor.register(
                endpoint("POST", SERVICE_LOGOUT)
                        + endpoint("Redirect", SERVICE_LOGOUT)
                                .replace("/>", " ResponseLocation='https://sp.invalid/back?a=1'/>"),
                "");
        String url = HttpBindings.redirect(
                        Partners.parse(request.getBytes(UTF_8)),
                        TestNode.URL + SLO,
                        "here",
                        new Signer(TestNode.PARTNER, SignatureAlgorithm.ECDSA_SHA256))
                .url();

        assertThat(visitor.leaves(BrowserRequest.get(url)).url().toString())
                .matches(
                        "https://sp.invalid/back\\?a=1&SAMLResponse=[^&]+&RelayState=here&SigAlg=[^&]+&Signature=[^&]+");
        visitor.assertFault(BrowserRequest.get(url.replace("=here", "=there")), "signature-invalid");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("issuer-unknown", replacing(Partners.SP, "urn:stranger")),
                arguments("issuer-unknown", replacing(Partners.SP, Partners.IDP)),
                arguments("destination-wrong", replacing("/saml/slo", "/saml/sp-slo")),
                arguments("destination-wrong", replacing("Destination='.*?'", "")),
                arguments("message-expired", replacing("IssueInstant='.*?'", "IssueInstant='2020-01-01T00:00:00Z'")),
                arguments("message-expired", replacing("Version=", "NotOnOrAfter='2020-01-01T00:00:00Z' $0")),
                arguments(
                        "message-from-future", replacing("IssueInstant='.*?'", "IssueInstant='2999-01-01T00:00:00Z'")),
                arguments("schema-invalid", replacing("<NameID>.*</NameID>", "")),
                arguments(
                        "message-unexpected",
                        replacing("LogoutRequest(.*)LogoutRequest", "AuthnRequest$1AuthnRequest")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void aFaultyRequestEndsNothing(String code, UnaryOperator<String> change) {
        visitor.assertFault(signed(SLO, change.apply(request)), code);

        assertThat(visitor.nextLoginIsForced()).isFalse();
    }

    @Test
    void itMustBeSignedByTheService() {
        visitor.assertFault(Visitor.posting(SLO, request.getBytes(UTF_8)), "signature-missing");
        visitor.assertFault(Visitor.posting(SLO, Partners.signed(request, TestNode.SIGNING_KEY)), "signature-invalid");
        visitor.assertFault(BrowserRequest.get(TestNode.URL + SLO), "message-missing");
    }

    @Test
    void aServiceThatMayLeaveItUnsignedHasTheCitizenAsked() {
        TestNode.reset();
        TestNode.ok(TestNode.add(
                "sp", "shop", Visitor.service(Partners.SP, endpoint("POST", SERVICE_LOGOUT)), "allowUnsigned", true));

        BrowserPage question = visitor.landsOn(Visitor.posting(SLO, request.getBytes(UTF_8)));

        assertThat(title(question)).isEqualTo("Do you want to sign out?");
        assertThat(visitor.leaves(question.next()).url()).hasToString(SERVICE_LOGOUT);
    }

    @Test
    void aStorkServiceHasNoLogout() {
        TestNode.reset();
        TestNode.ok(TestNode.add(
                "sp", "shop", Visitor.service(Partners.SP, endpoint("POST", SERVICE_LOGOUT)), "profile", "stork"));

        visitor.assertFault(signed(SLO, request), "request-unsupported");
    }

    @Test
    void aSecondClickIsAnsweredAndACopyElsewhereIsRefused() {
        visitor.beginLogin();
        BrowserRequest click = signed(SLO, request);

        assertThat(visitor.browser().open(click).redirect()).isNotNull();
        assertThat(visitor.leaves(click).url()).hasToString(SERVICE_LOGOUT);
        assertThat(visitor.leaves(click).url()).hasToString(SERVICE_LOGOUT);
        new Visitor().assertFault(click, "message-replayed");
    }

    @Test
    void itsLinkSignsNoOtherBrowserOutUnasked() {
        BrowserRequest link = visitor.browser().open(signed(SLO, request)).next();

        assertThat(title(new Visitor().landsOn(link))).isEqualTo("Do you want to sign out?");
    }

    @Test
    void aLoginThatWasLeftOpenDies() {
        Message open = visitor.beginLogin();

        visitor.leaves(signed(SLO, request));

        visitor.browser().assertRefused(Visitor.idpAnswers(open, UnaryOperator.identity()), "signed-out");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<SingleLogoutService/>",
                "<SingleLogoutService Binding='urn:oasis:names:tc:SAML:2.0:bindings:SOAP' Location='https://sp.invalid/soap'/>",
                "<SingleLogoutService Binding='urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST' Location='javascript:alert(1)'/>",
                "<SingleLogoutService Binding='urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST' Location='https://sp.invalid/' ResponseLocation='a b'/>"
            })
    void aServiceWithNoUsableAddressStillLoadsAndItsCitizenGetsOurPage(String element) {
        Visitor.register(element, element);

        BrowserPage page = visitor.landsOn(signed(SLO, request));

        assertThat(title(page)).isEqualTo("You have signed out");
        assertThat(page.html().select("main a, main form")).isEmpty();
    }

    @Test
    void onlyThePlainMetadataHasLogoutServices() {
        assertThat(logoutServicesAt("/metadata/idp")).isEmpty();
        assertThat(logoutServicesAt("/metadata/sp")).isEmpty();
        assertThat(logoutServicesAt("/metadata/plain/idp")).containsExactly(TestNode.URL + SLO, TestNode.URL + SLO);
        assertThat(logoutServicesAt("/metadata/plain/sp")).hasSize(2).containsOnly(TestNode.URL + "/saml/sp-slo");
        assertThat(TestNode.get("/api/parties/shop").get("ourMetadata").get(0).asString())
                .endsWith("/metadata/plain/idp");
        assertThat(TestNode.call("GET", "/api/parties/national/our-metadata", "")
                        .body())
                .contains("/saml/sp-slo");
    }

    @Test
    void eachAssertionHasItsOwnSessionIndex() {
        assertThat(Stream.generate(() -> visitor.signIn().find("AuthnStatement").getAttribute("SessionIndex"))
                        .limit(2))
                .doesNotContain("", "session-7")
                .doesNotHaveDuplicates();
    }

    private static List<String> logoutServicesAt(String path) {
        return Message.parse(TestNode.send(HttpRequest.newBuilder(URI.create(TestNode.URL + path)))
                        .body())
                .all("SingleLogoutService")
                .stream()
                .map(service -> service.getAttribute("Location"))
                .toList();
    }
}
