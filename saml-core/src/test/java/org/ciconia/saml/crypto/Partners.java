package org.ciconia.saml.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.party.Definition;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.party.SamlSettings;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/** Parties as they are registered from their metadata, and the two ends of encryption with them. */
final class Partners {
    static final Credential OURS = new KeyMaker(Clock.systemUTC()).forMessages("ours");
    static final Credential THEIRS = new KeyMaker(Clock.systemUTC()).forMessages("theirs");

    private Partners() {}

    /** An eIDAS peer whose two roles list these versions, separated by spaces. */
    static SamlParty node(String proxyVersions, String connectorVersions) {
        return party(Map.of("kind", "peer"), idp(proxyVersions), sp(connectorVersions, List.of()));
    }

    static SamlParty party(Map<String, String> settings, String... documents) {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(Map.of("name", "them", "country", "ES"));
        Definition definition = Definition.of(all);
        return SamlSettings.of(definition)
                .party(
                        definition,
                        Stream.of(documents)
                                .flatMap(text -> new MetadataReader(text.getBytes(UTF_8)).entities().stream())
                                .toList(),
                        null);
    }

    static String idp(String versions) {
        return entity(
                versions,
                "IDPSSODescriptor",
                List.of(),
                "<SingleSignOnService Binding='urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST' Location='https://them.example/sso'/>");
    }

    static String sp(String versions, List<String> methods) {
        return entity(
                versions,
                "SPSSODescriptor",
                methods,
                "<AssertionConsumerService index='0' Binding='urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST' Location='https://them.example/acs'/>");
    }

    /** Returns the EncryptedData that this party receives. */
    static Xml sealedFor(SamlParty party) {
        Xml response = Xml.root(Ns.SAMLP, "Response");
        AssertionEncrypter.addEncrypted(
                response,
                BareCipher.GATE.message(BareCipher.ASSERTION.getBytes(UTF_8)),
                party.encryptionKey().orElseThrow(),
                party.suiteAsSp());
        return BareCipher.GATE
                .message(response.bytes())
                .require(Ns.SAML, "EncryptedAssertion")
                .require(Ns.XENC, "EncryptedData");
    }

    static Xml open(Xml encryptedAssertion, SamlParty sender, boolean responseSigned) {
        return new AssertionDecrypter(List.of(OURS.key()), BareCipher.GATE)
                .decrypt(encryptedAssertion, sender.suiteAsIdp(), responseSigned);
    }

    private static String entity(String versions, String role, List<String> methods, String endpoint) {
        return """
                <EntityDescriptor xmlns="urn:oasis:names:tc:SAML:2.0:metadata" entityID="https://them.example/%2$s">
                <Extensions><EntityAttributes xmlns="urn:oasis:names:tc:SAML:metadata:attribute">
                <Attribute xmlns="urn:oasis:names:tc:SAML:2.0:assertion" Name="http://eidas.europa.eu/entity-attributes/protocol-version">%s</Attribute>
                </EntityAttributes></Extensions><%s protocolSupportEnumeration="urn:oasis:names:tc:SAML:2.0:protocol"><KeyDescriptor>
                <KeyInfo xmlns="http://www.w3.org/2000/09/xmldsig#"><X509Data><X509Certificate>%s</X509Certificate></X509Data></KeyInfo>
                %s</KeyDescriptor>%s</%2$s></EntityDescriptor>""".formatted(
                        each("<AttributeValue>%s</AttributeValue>", Stream.of(versions.split(" "))),
                        role,
                        Certificates.base64(THEIRS.certificate()),
                        each("<EncryptionMethod Algorithm='%s'/>", methods.stream()),
                        endpoint);
    }

    private static String each(String form, Stream<String> values) {
        return values.filter(value -> !value.isEmpty()).map(form::formatted).collect(Collectors.joining());
    }
}
