package org.ciconia.node.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.ciconia.node.support.ConsentingBrowser.login;
import static org.ciconia.node.support.Partners.BINDINGS;
import static org.ciconia.node.support.Partners.IDP;
import static org.ciconia.node.support.Partners.LOA;
import static org.ciconia.node.support.Partners.NATURAL;
import static org.ciconia.node.support.Partners.SP;
import static org.ciconia.node.support.Partners.context;
import static org.ciconia.node.support.Partners.idp;
import static org.ciconia.node.support.Partners.replacing;
import static org.ciconia.node.support.Partners.request;
import static org.ciconia.node.support.Partners.set;
import static org.ciconia.node.support.Partners.sp;
import static org.ciconia.node.support.TestNode.add;
import static org.ciconia.node.support.TestNode.ok;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.node.support.ConsentingBrowser;
import org.ciconia.node.support.NodeMessage;
import org.ciconia.node.support.TestNode;
import org.ciconia.saml.crypto.XmlSignatures;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each thing that a request can demand is honoured, or refused by its name. */
class RequestDemandsTest {
    private static final String FORMATS = "urn:oasis:names:tc:SAML:2.0:nameid-format:";
    private static final String EMAIL =
            "<p:NameIDPolicy Format='urn:oasis:names:tc:SAML:1.1:nameid-format:emailAddress'/>";

    @BeforeEach
    void register() {
        TestNode.reset();
        ok(add(
                "sp",
                "shop",
                sp(
                        SP,
                        set(0, NATURAL + "CurrentGivenName", NATURAL + "CurrentFamilyName", NATURAL + "DateOfBirth")
                                + set(1, NATURAL + "CurrentGivenName"))));
        ok(add("idp", "idp", idp(IDP), "level", "high", "allowUnencrypted", true, "forceAuthn", false));
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                arguments("", "<p:Scoping ProxyCount='0'/>", "ProxyCountExceeded", "proxy-count-exceeded"),
                arguments(
                        "ProtocolBinding='" + BINDINGS + "HTTP-Artifact'",
                        "",
                        "UnsupportedBinding",
                        "binding-unsupported"),
                arguments("AssertionConsumerServiceIndex='1'", "", "UnsupportedBinding", "binding-unsupported"),
                arguments(
                        "AssertionConsumerServiceURL='https://sp.invalid/artifact'",
                        "",
                        "UnsupportedBinding",
                        "binding-unsupported"),
                arguments(
                        "AttributeConsumingServiceIndex='7'",
                        "",
                        "Requester",
                        "AttributeConsumingServiceIndex among [0, 1], got 7"),
                arguments("IsPassive='true'", "", "NoPassive", "passive-unsupported"),
                arguments("", EMAIL, "InvalidNameIDPolicy", "name-id-format in the service's settings"),
                arguments(
                        "",
                        "<p:NameIDPolicy SPNameQualifier='urn:test:group'/>",
                        "InvalidNameIDPolicy",
                        "SPNameQualifier"),
                arguments("", "<Subject><NameID>DE/DE/another</NameID></Subject>", "UnknownPrincipal", "subject-wrong"),
                arguments(
                        "",
                        "<Subject><NameID Format='" + FORMATS + "transient'>_1</NameID></Subject>",
                        "RequestUnsupported",
                        "transient"),
                arguments(
                        "",
                        "<Subject><SubjectConfirmation Method='urn:key'/></Subject>",
                        "RequestUnsupported",
                        "SubjectConfirmation"),
                arguments(
                        "",
                        "<Conditions><AudienceRestriction><Audience>urn:other</Audience></AudienceRestriction></Conditions>",
                        "RequestUnsupported",
                        "AudienceRestriction"),
                arguments(
                        "",
                        "<p:Scoping><p:IDPList><p:IDPEntry ProviderID='urn:other'/></p:IDPList></p:Scoping>",
                        "NoSupportedIDP",
                        "idp-unknown"),
                arguments(
                        "", context("best", LOA + "low"), "Requester", "Comparison exact, minimum, maximum or better"),
                arguments("", context("better", LOA + "substantial"), "NoAuthnContext", "level-too-low"));
    }

    @ParameterizedTest(name = "{0}{1}")
    @MethodSource
    void refusals(String attributes, String content, String status, String logged) {
        NodeMessage answer = login(request(attributes, content));

        assertThat(answer.to()).isEqualTo("https://sp.invalid/acs");
        assertThat(answer.status()).last().isEqualTo(status);
        assertThat(answer.logged()).contains(logged);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "01"})
    void onlyTheChosenSetIsReleased(String index) {
        assertThat(login(request("AttributeConsumingServiceIndex='" + index + "'", ""))
                        .attributes())
                .containsOnlyKeys("PersonIdentifier", "CurrentGivenName");
        assertThat(login(request("", "")).attributes()).containsEntry("DateOfBirth", "1980-01-31");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void forceAuthnReachesAnIdpThatMayKeepASession(boolean forced) {
        assertThat(new ConsentingBrowser()
                        .ask(request("ForceAuthn='" + forced + "'", ""))
                        .root()
                        .flag("ForceAuthn"))
                .isEqualTo(forced);
    }

    @Test
    void anIdpThatIgnoresForceAuthnIsRefused() {
        assertThat(login(
                                request("ForceAuthn='true'", ""),
                                replacing(
                                        "AuthnInstant='[^']*'",
                                        "AuthnInstant='" + Instant.now().minusSeconds(1200) + "'"))
                        .logged())
                .contains("login-stale");
    }

    @Test
    void thePersonNamedMaySignIn() {
        String identifier = login(request("", "")).text("NameID");

        assertThat(login(request("", "<Subject><NameID>" + identifier + "</NameID></Subject>"))
                        .text("NameID"))
                .isEqualTo(identifier);
    }

    @Test
    void aProxyCountGoesOnOneLower() {
        assertThat(new ConsentingBrowser()
                        .ask(request("", "<p:Scoping ProxyCount='2'/>"))
                        .find("Scoping")
                        .attribute("ProxyCount"))
                .hasValue("1");
    }

    @ParameterizedTest
    @CsvSource({
        "maximum, low, low",
        "maximum, high, substantial",
        "exact, low, low",
        "minimum, low, substantial",
        "better, low, substantial"
    })
    void aSubstantialLoginIsStatedAsTheComparisonDemands(String comparison, String asked, String stated) {
        assertThat(login(request("", context(comparison, LOA + asked))).text("AuthnContextClassRef"))
                .isEqualTo(LOA + stated);
    }

    @Test
    void aRequestForAPasswordGetsTheTrueLevel() {
        assertThat(login(request(
                                "",
                                context("exact", "urn:oasis:names:tc:SAML:2.0:ac:classes:PasswordProtectedTransport")))
                        .text("AuthnContextClassRef"))
                .isEqualTo(LOA + "substantial");
    }

    @Test
    void aQualifierAndOneTimeUseAreHonoured() {
        NodeMessage answer = login(
                request("", "<p:NameIDPolicy SPNameQualifier='" + SP + "'/><Conditions><OneTimeUse/></Conditions>"));

        assertThat(answer.find("NameID").attribute("SPNameQualifier")).hasValue(SP);
        assertThat(answer.all("OneTimeUse")).hasSize(1);
    }

    @Test
    void aServiceCanBeGivenAFormatWhateverItAsksFor() {
        ok(TestNode.change("shop", Map.of("nameIdFormat", "persistent")));

        assertThat(login(request("", EMAIL)).find("NameID").attribute("Format")).hasValue(FORMATS + "persistent");
    }

    @Test
    void aStorkServiceThatAsksForAPersistentNameIdGetsOne() {
        ok(TestNode.change("shop", Map.of("profile", "stork")));
        String level =
                "<p:Extensions><QualityAuthenticationAssuranceLevel xmlns='urn:eu:stork:names:tc:STORK:1.0:assertion'>2</QualityAuthenticationAssuranceLevel></p:Extensions>";

        assertThat(login(request("", level)).text("NameID")).endsWith(":unspecified");
        assertThat(login(request("", level + "<p:NameIDPolicy Format='" + FORMATS + "persistent'/>"))
                        .text("NameID"))
                .startsWith("DE/DE/");
    }

    @Test
    void anAssertionIsSignedForAServiceThatWantsThat() {
        assertThat(XmlSignatures.isSigned(login(request("", "")).find("Assertion")))
                .isFalse();
        ok(TestNode.change(
                "shop",
                Map.of(
                        "metadata",
                        sp(SP, "").replace("AuthnRequestsSigned", "WantAssertionsSigned='true' AuthnRequestsSigned"))));
        NodeMessage answer = login(request("", ""));

        assertThatCode(() -> XmlSignatures.verify(
                        answer.find("Assertion"),
                        new Trust(
                                XmlSignatures.certificatesIn(answer.root()), List.of(SignatureAlgorithm.ECDSA_SHA256))))
                .doesNotThrowAnyException();
    }

    @Test
    void weSignWithAnAlgorithmThatItsMetadataLists() {
        String uri = SignatureAlgorithm.ECDSA_SHA512.uri();
        ok(TestNode.change(
                "shop",
                Map.of(
                        "metadata",
                        sp(SP, "")
                                .replace(
                                        "<SPSSODescriptor",
                                        "<Extensions><SigningMethod xmlns='urn:oasis:names:tc:SAML:metadata:algsupport' Algorithm='"
                                                + uri + "'/></Extensions><SPSSODescriptor"))));

        assertThat(login(request("", "")).find("SignatureMethod").attribute("Algorithm"))
                .hasValue(uri);
    }

    @Test
    void anUnsignedRequestPassesOnlyByName() {
        Supplier<NodeMessage> unsigned = () -> new ConsentingBrowser()
                .deliver(
                        "/saml/sso",
                        "SAMLRequest",
                        request("", "").replaceFirst("Destination='[^']*'", "").getBytes(UTF_8));
        assertThat(unsigned.get().logged()).contains("signature-missing");
        ok(TestNode.change("shop", Map.of("allowUnsigned", true)));

        assertThat(unsigned.get().to()).startsWith("https://idp.invalid/");
    }

    @Test
    void microsoftIsAskedForNoContext() {
        assertThat(new ConsentingBrowser().ask(request("", "")).all("RequestedAuthnContext"))
                .hasSize(1);
        ok(TestNode.change("idp", Map.of("preset", "microsoft")));

        assertThat(new ConsentingBrowser().ask(request("", "")).all("RequestedAuthnContext"))
                .isEmpty();
    }
}
