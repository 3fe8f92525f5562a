package org.ciconia.system.opensaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.logout.LogoutValidator.InReplyTo;
import org.ciconia.saml.logout.LogoutWriter;
import org.ciconia.saml.logout.SamlSession;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.party.SamlParty.SamlPolicy;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.system.opensaml.SecondReader.Expected;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.system.support.Visits;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.Message;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opensaml.saml.common.xml.SAMLConstants;
import org.opensaml.saml.saml2.core.Assertion;
import org.opensaml.saml.saml2.core.AuthnRequest;
import org.opensaml.saml.saml2.core.LogoutRequest;
import org.opensaml.saml.saml2.core.LogoutResponse;
import org.opensaml.saml.saml2.core.Response;
import org.opensaml.saml.saml2.core.SessionIndex;
import org.opensaml.saml.saml2.core.StatusCode;
import org.opensaml.saml.saml2.metadata.EntityDescriptor;
import org.opensaml.saml.saml2.metadata.KeyDescriptor;
import org.opensaml.security.credential.UsageType;
import org.opensaml.xmlsec.keyinfo.KeyInfoSupport;
import org.opensaml.xmlsec.signature.support.SignatureException;
import org.xml.sax.SAXParseException;

/** OpenSAML reads what the nodes and the portal write. It takes their keys and addresses from their metadata. */
@UsesSharedDemo
class SecondReaderIT {
    private static final String SSO = "/saml/sso";
    private static final String ACS = "/saml/acs";

    private final Demo demo = Demo.shared();

    @BeforeAll
    static void registerServices() {
        DemoAdmin node = new DemoAdmin(Demo.shared(), Server.NODE_DE);
        for (String profile : List.of("stork", "eidas", "saml")) {
            node.add("sp", "sp-" + profile, new HandmadeSp(profile).metadata(), "profile", profile, "enabled", true)
                    .ok();
        }
    }

    @AfterAll
    static void removeServices() {
        new DemoAdmin(Demo.shared(), Server.NODE_DE).reset();
    }

    @ParameterizedTest
    @CsvSource({
        "PORTAL, sp, signing-1",
        "NODE_DE, sp, metadata-1",
        "NODE_DE, idp, metadata-1",
        "NODE_DE, plain/sp, metadata-1",
        "NODE_DE, plain/idp, metadata-1",
        "NODE_EL, sp, metadata-1",
        "NODE_EL, idp, metadata-1"
    })
    void metadata(Server server, String role, String key) throws Exception {
        X509Certificate signer = demo.key(server, key).certificate();
        byte[] xml = published(server, role);
        EntityDescriptor entity = SecondReader.parse(xml, EntityDescriptor.class);
        EntityDescriptor changed = SecondReader.parse(replace(xml, "/saml/", "/other/"), EntityDescriptor.class);

        SecondReader.verify(entity, signer);
        assertThat(entity.isValid()).isTrue();
        assertThat(entity.getEntityID()).isEqualTo(demo.url(server) + "/metadata/" + role.replace("plain/", ""));
        assertThat(signersIn(entity)).startsWith(demo.key(server, "signing-1").certificate());
        assertThatThrownBy(() -> SecondReader.verify(changed, signer)).isInstanceOf(SignatureException.class);
    }

    @ParameterizedTest(name = "{0}: {3} asks {4}")
    @CsvSource({
        "stork, ES, lucia, PORTAL, NODE_DE, ''",
        "stork, ES, lucia, NODE_DE, NODE_ES, ''",
        "eidas, EL, nikos, NODE_DE, NODE_EL, ''",
        "saml, EL, nikos, NODE_EL, IDP_MOCK, /el"
    })
    void aRequest(String profile, String country, String user, Server from, Server to, String path) throws Exception {
        EntityDescriptor sender = entity(from, "sp");
        try (Journey journey = new Journey(demo, country, user, "/services/address")) {
            Visit visit = journey.before(to, path + SSO);
            AuthnRequest request = SecondReader.request(visit, signerIn(sender, "EC"));

            assertThat(request.getIssuer().getValue()).isEqualTo(sender.getEntityID());
            assertThat(request.getDestination()).isEqualTo(demo.url(to) + path + SSO);
            assertThat(request.getRequestedAuthnContext() == null).isEqualTo(profile.equals("stork"));
            assertThat(visit.form() == null).as("by Redirect").isEqualTo(profile.equals("saml"));
            assertThatThrownBy(() -> SecondReader.request(redirectedElsewhere(visit), signerIn(sender, "EC")))
                    .isInstanceOf(SignatureException.class);
        }
    }

    @ParameterizedTest(name = "{0}: {3} answers {4}")
    @CsvSource({
        "stork, ES, lucia, NODE_ES, NODE_DE, Castañeda Ruiz",
        "eidas, EL, nikos, NODE_EL, NODE_DE, Παπαδόπουλος",
        "stork, EL, nikos, NODE_DE, PORTAL, Παπαδόπουλος"
    })
    void aSuccessOnTheWayToThePortal(
            String profile, String country, String user, Server from, Server to, String surname) throws Exception {
        EntityDescriptor asker = entity(to, "sp");
        String consumer = asker.getSPSSODescriptor(SAMLConstants.SAML20P_NS)
                .getDefaultAssertionConsumerService()
                .getLocation();
        try (Journey journey = new Journey(demo, country, user, "/services/address")) {
            String id = Visits.messageIn(journey.before(from, SSO)).root().getAttribute("ID");
            Expected expected = from(from, "EC", asker.getEntityID(), consumer, id);

            Assertion assertion =
                    accepted(journey.before(to, ACS), expected, demo.key(Server.NODE_DE, "encryption-1"), profile);
            assertThat(values(assertion)).contains(surname);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"stork", "eidas", "saml"})
    void aSuccessForAService(String profile) throws Exception {
        assertThat(values(signIn(new HandmadeSp(profile)))).contains("Papadopoulos", "Παπαδόπουλος");
    }

    @Test
    void aSignedAssertion() throws Exception {
        HandmadeSp sp = new HandmadeSp("signed");
        DemoAdmin node = new DemoAdmin(demo, Server.NODE_DE);
        node.add(
                        "sp",
                        "signed",
                        sp.metadata().replace("<SPSSODescriptor ", "<SPSSODescriptor WantAssertionsSigned='true' "),
                        "enabled",
                        true)
                .ok();

        SecondReader.verify(signIn(sp), signerIn(entity(Server.NODE_DE, "idp"), "RSA"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stork", "eidas", "saml"})
    void aFailure(String profile) throws Exception {
        HandmadeSp sp = new HandmadeSp(profile);
        Message request = sp.request(sso()).set("AuthnRequest", "IsPassive", true);
        Response response = verified(answer(sp, request), expectedBy(sp, request));

        assertThat(response.getStatus().getStatusCode().getValue()).isEqualTo(StatusCode.RESPONDER);
        assertThat(response.getStatus().getStatusCode().getStatusCode().getValue())
                .isEqualTo(StatusCode.NO_PASSIVE);
        assertThat(response.getStatus().getStatusMessage().getValue()).contains("passive-unsupported");
    }

    @ParameterizedTest
    @EnumSource(Binding.class)
    void logoutMessages(Binding binding) throws Exception {
        Credential key = demo.key(Server.NODE_DE, "signing-1");
        KeyRing ring = new KeyRing(List.of(key), List.of(key));
        LogoutWriter writer = new LogoutWriter(new Endpoints(demo.url(Server.NODE_DE)), () -> ring, Clock.systemUTC());
        String service = "<SingleLogoutService Binding='" + binding.uri() + "' Location='https://idp.invalid/slo'/>";
        String metadata = new HandmadeIdp("idp").metadata().replaceFirst("<SingleSignOnService", service + "$0");
        SamlParty idp = new SamlParty(
                "idp",
                PartyKind.IDP,
                "IdP",
                Country.of("DE"),
                new PlainProfile(),
                null,
                SamlPolicy.defaultFor(new PlainProfile()),
                "idp",
                null,
                new MetadataReader(metadata.getBytes(UTF_8)).entities().get(0).idp(),
                null);
        SamlSession session = new SamlSession("ana", Map.of("NameQualifier", "urn:q"), List.of("one", "two"));

        LogoutRequest request = SecondReader.message(
                visitOf(writer.ask(idp, session).orElseThrow()), key.certificate(), LogoutRequest.class);
        LogoutResponse response = SecondReader.message(
                visitOf(writer.answerIdp(idp, new InReplyTo("_1", "a b")).orElseThrow()),
                key.certificate(),
                LogoutResponse.class);

        assertThat(request.getNameID().getNameQualifier()).isEqualTo("urn:q");
        assertThat(request.getSessionIndexes())
                .extracting(SessionIndex::getValue)
                .containsExactly("one", "two");
        assertThat(response.getInResponseTo()).isEqualTo("_1");
        assertThat(response.getStatus().getStatusCode().getStatusCode().getValue())
                .isEqualTo(StatusCode.PARTIAL_LOGOUT);
    }

    @Test
    void whatBreaksTheSchemaIsRefused() throws Exception {
        byte[] xml = replace(published(Server.PORTAL, "sp"), " index=", " number=");

        assertThatThrownBy(() -> SecondReader.parse(xml, EntityDescriptor.class))
                .isInstanceOf(SAXParseException.class);
    }

    private Assertion signIn(HandmadeSp sp) throws Exception {
        Message request = sp.request(sso());
        return accepted(answer(sp, request), expectedBy(sp, request), sp.key(), sp.profile());
    }

    private Visit answer(HandmadeSp sp, Message request) throws Exception {
        try (Journey journey = new Journey(demo, "EL", "nikos", "/")) {
            return journey.send(Visits.of(sp.posting(request))).before(sp.consumer());
        }
    }

    /** OpenSAML accepts the assertion, and would not for another audience. */
    private static Assertion accepted(Visit visit, Expected expected, Credential recipient, String profile)
            throws Exception {
        Response response = verified(visit, expected);
        Assertion assertion = SecondReader.assertionIn(response, recipient);
        Expected other = new Expected(
                expected.issuer(), expected.signer(), "urn:other", expected.consumer(), expected.requestId());

        assertThat(response.getStatus().getStatusCode().getValue()).isEqualTo(StatusCode.SUCCESS);
        assertThat(response.getEncryptedAssertions()).hasSize(profile.equals("stork") ? 0 : 1);
        assertThat(assertion.getAuthnStatements()).hasSize(1);
        assertThat(SecondReader.objection(assertion, expected)).isEmpty();
        assertThat(SecondReader.objection(assertion, other).orElse("none")).contains("Audience");
        return assertion;
    }

    /** OpenSAML accepts the response, and would not after a change. */
    private static Response verified(Visit visit, Expected expected) throws Exception {
        Response response = SecondReader.response(visit, expected.signer());

        assertThat(response.getIssuer().getValue()).isEqualTo(expected.issuer());
        assertThat(response.getDestination()).isEqualTo(expected.consumer());
        assertThat(response.getInResponseTo()).isEqualTo(expected.requestId());
        assertThatThrownBy(() -> SecondReader.response(redirectedElsewhere(visit), expected.signer()))
                .isInstanceOf(SignatureException.class);
        return response;
    }

    private Expected expectedBy(HandmadeSp sp, Message request) throws Exception {
        return from(
                Server.NODE_DE,
                "RSA",
                sp.entityId(),
                sp.consumer(),
                request.root().getAttribute("ID"));
    }

    private Expected from(Server node, String kindOfKey, String audience, String consumer, String requestId)
            throws Exception {
        EntityDescriptor entity = entity(node, "idp");
        return new Expected(entity.getEntityID(), signerIn(entity, kindOfKey), audience, consumer, requestId);
    }

    private EntityDescriptor entity(Server server, String role) throws Exception {
        return SecondReader.parse(published(server, role), EntityDescriptor.class);
    }

    private byte[] published(Server server, String role) throws IOException {
        try (InputStream in =
                URI.create(demo.url(server) + "/metadata/" + role).toURL().openStream()) {
            return in.readAllBytes();
        }
    }

    /** Ciconia's own programs get signatures on a curve, and other products get RSA. */
    private static X509Certificate signerIn(EntityDescriptor entity, String kindOfKey) throws GeneralSecurityException {
        return signersIn(entity).stream()
                .filter(signer -> signer.getPublicKey().getAlgorithm().equals(kindOfKey))
                .findFirst()
                .orElseThrow();
    }

    private static List<X509Certificate> signersIn(EntityDescriptor entity) throws GeneralSecurityException {
        List<X509Certificate> signers = new ArrayList<>();
        for (KeyDescriptor key : entity.getRoleDescriptors().get(0).getKeyDescriptors()) {
            if (key.getUse() == UsageType.SIGNING) {
                signers.add(KeyInfoSupport.getCertificates(key.getKeyInfo()).get(0));
            }
        }
        return signers;
    }

    private static Stream<String> values(Assertion assertion) {
        return assertion.getAttributeStatements().stream()
                .flatMap(statement -> statement.getAttributes().stream())
                .flatMap(attribute -> attribute.getAttributeValues().stream())
                .map(value -> value.getDOM().getTextContent());
    }

    private static Visit redirectedElsewhere(Visit visit) throws IOException {
        return Visits.carrying(
                visit, new String(replace(Visits.bytesIn(visit), "Destination=\"http", "Destination=\"ftp"), UTF_8));
    }

    private static byte[] replace(byte[] xml, String text, String replacement) {
        return new String(xml, UTF_8).replace(text, replacement).getBytes(UTF_8);
    }

    private static Visit visitOf(Outbound message) {
        return new Visit(
                URI.create(message.url()),
                message.fields().isEmpty() ? null : List.copyOf(message.fields().entrySet()));
    }

    private static String sso() {
        return Demo.shared().url(Server.NODE_DE) + "/saml/sso";
    }
}
