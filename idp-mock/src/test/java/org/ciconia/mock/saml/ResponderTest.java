package org.ciconia.mock.saml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.crypto.AssertionDecrypter;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.Status;
import org.ciconia.saml.xml.SamlSchema;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opensaml.saml.saml2.core.NameIDType;

/** The node's stack reads what the mock writes. */
class ResponderTest {
    private static final ReplyTo REPLY = new ReplyTo("service", "_request", "https://sp.example/first", null);
    private static final Statement ANA = new Statement(
            NameIDType.PERSISTENT,
            "ana",
            Level.LOW.uri(),
            List.of(new Claim("urn:test:name", null, List.of("Peña & <Ruiz>"))));

    @ParameterizedTest
    @CsvSource({
        "RSA, '', aes256-gcm rsa-oaep-mgf1p",
        "RSA, 2009/xmlenc11#aes128-gcm 2009/xmlenc11#rsa-oaep, aes128-gcm rsa-oaep",
        "RSA, 2001/04/xmlenc#tripledes-cbc 2001/04/xmlenc#aes256-cbc, aes256-cbc rsa-oaep-mgf1p",
        "Brainpool, '', aes256-gcm kw-aes256",
        "EC, '', aes256-gcm kw-aes256",
        "EC, 2001/04/xmlenc#kw-aes128, aes256-gcm kw-aes128"
    })
    void encryptsAsTheMetadataListsAndNamesTheKey(String type, String listed, String used) {
        Credential key = Service.key(type);
        Xml encrypted = answer(
                        key, Recipient.of(Service.of(key, "", uris(listed)).party()))
                .require(Ns.SAML, "EncryptedAssertion");
        Xml assertion = open(encrypted, key);

        assertThat(named(encrypted, "EncryptionMethod")
                        .map(method -> method.requireAttribute("Algorithm").split("#")[1]))
                .containsExactly(used.split(" "));
        assertThat(named(encrypted, "X509Certificate").map(Xml::text))
                .containsExactly(Certificates.base64(key.certificate()));
        assertThat(named(assertion, "AttributeValue").map(Xml::text)).containsExactly("Peña & <Ruiz>");
        assertThat(XmlSignatures.isSigned(assertion)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"2001/04/xmlenc#tripledes-cbc", "2001/04/xmlenc#rsa-1_5"})
    void aServiceThatListsOnlyBrokenEncryptionGetsNoAssertion(String listed) {
        Recipient recipient =
                Recipient.of(Service.of(Service.RSA, "", uris(listed)).party());

        assertThatThrownBy(() -> answer(Service.RSA, recipient))
                .hasMessageStartingWith("algorithm-not-allowed")
                .hasMessageContaining(listed);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void signsTheAssertionForAServiceThatWantsIt(boolean encrypted) {
        SamlParty party = Service.of(Service.RSA, "WantAssertionsSigned='true'", List.of())
                .party();
        Xml response = answer(Service.RSA, encrypted ? Recipient.of(party) : new Recipient(party, "urn:test:sp", null));

        XmlSignatures.verify(
                encrypted
                        ? open(response.require(Ns.SAML, "EncryptedAssertion"), Service.RSA)
                        : response.require(Ns.SAML, "Assertion"),
                trust(Service.RSA));
    }

    @ParameterizedTest
    @CsvSource({
        "BINDING_UNSUPPORTED, Requester, UnsupportedBinding",
        "NAME_ID_POLICY_UNSUPPORTED, Requester, InvalidNameIDPolicy",
        "PASSIVE_UNSUPPORTED, Responder, NoPassive",
        "SUBJECT_WRONG, Responder, UnknownPrincipal"
    })
    void aFailureHasItsStatusAndReference(ErrorCode problem, String code, String subCode) {
        Refusal failure = new Refusal(problem, "a login", "none");
        Status status = Status.read(
                verified(responder(Service.EC).failure(Service.plain().party(), REPLY, failure), Service.EC));

        assertThat(status.code()).endsWith(":" + code);
        assertThat(status.subCode()).endsWith(":" + subCode);
        assertThat(status.refusalFrom("mock").error()).isEqualTo(problem);
        assertThat(status.refusalFrom("mock").reference()).isEqualTo(failure.reference());
    }

    @Test
    void theMetadataIsSignedAndMarksATestIdp() {
        MetadataReader reader = new MetadataReader(new IdpMetadata(
                        new Endpoints("https://idp.example"),
                        new KeyRing(List.of(Service.EC), List.of()),
                        Service.CLOCK)
                .document());
        IdpRole role = reader.entities().get(0).idp();

        XmlSignatures.verify(reader.root(), trust(Service.EC));
        assertThat(role.test()).isTrue();
        assertThat(role.signing()).containsExactly(Service.EC.certificate());
        assertThat(role.sso().values()).containsExactly(Service.SSO, Service.SSO);
    }

    private static Xml answer(Credential signer, Recipient recipient) {
        return verified(responder(signer).success(recipient, REPLY, ANA), signer);
    }

    private static Responder responder(Credential key) {
        return new Responder(
                "urn:test:idp", new KeyRing(List.of(key), List.of()), Service.CLOCK, Duration.ofMinutes(5));
    }

    private static Xml verified(byte[] xml, Credential signer) {
        Xml response = Service.GATE.message(xml);
        SamlSchema.require(response);
        XmlSignatures.verify(response, trust(signer));
        return response;
    }

    private static Xml open(Xml encrypted, Credential key) {
        Xml assertion =
                new AssertionDecrypter(List.of(key.key()), Service.GATE).decrypt(encrypted, CipherSuite.ORDINARY, true);
        SamlSchema.require(assertion);
        return assertion;
    }

    private static Trust trust(Credential key) {
        return new Trust(List.of(key.certificate()), CipherSuite.ORDINARY.signatures());
    }

    private static Stream<Xml> named(Xml root, String name) {
        return root.tree().stream().filter(element -> element.name().equals(name));
    }

    private static List<String> uris(String paths) {
        return Stream.of(paths.split(" "))
                .filter(path -> !path.isEmpty())
                .map("http://www.w3.org/"::concat)
                .toList();
    }
}
