package org.ciconia.node.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.XmlGate;

/** The metadata and messages of invented partners, as text that a test can change. */
public final class Partners {
    public static final String SP = "urn:test:sp";
    public static final String IDP = "urn:test:idp";
    public static final String NATURAL = "http://eidas.europa.eu/attributes/naturalperson/";
    public static final String LEGAL = "http://eidas.europa.eu/attributes/legalperson/";
    public static final String LOA = "http://eidas.europa.eu/LoA/";
    public static final String BINDINGS = "urn:oasis:names:tc:SAML:2.0:bindings:";

    private static final String NAMESPACES =
            "xmlns='urn:oasis:names:tc:SAML:2.0:assertion' xmlns:p='urn:oasis:names:tc:SAML:2.0:protocol' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'";
    private static final XmlGate GATE = new XmlGate(1 << 20, 64);

    private Partners() {}

    /** @param sets its AttributeConsumingServices. It has no encryption key, so its assertions come in clear. */
    public static String sp(String entityId, String sets) {
        return """
                <EntityDescriptor xmlns='urn:oasis:names:tc:SAML:2.0:metadata' entityID='%s'>
                <SPSSODescriptor AuthnRequestsSigned='true' protocolSupportEnumeration='urn:oasis:names:tc:SAML:2.0:protocol'>%s
                <AssertionConsumerService index='0' Binding='%3$sHTTP-POST' Location='https://sp.invalid/acs'/>
                <AssertionConsumerService index='1' Binding='%3$sHTTP-Artifact' Location='https://sp.invalid/artifact'/>
                %4$s</SPSSODescriptor></EntityDescriptor>""".formatted(entityId, key("signing"), BINDINGS, sets);
    }

    /** @param names a star marks a required one */
    public static String set(int index, String... names) {
        return "<AttributeConsumingService index='%d'><ServiceName xml:lang='en'>Test</ServiceName>%s</AttributeConsumingService>"
                .formatted(index, requested("RequestedAttribute", names));
    }

    public static String idp(String entityId) {
        return """
                <EntityDescriptor xmlns='urn:oasis:names:tc:SAML:2.0:metadata' entityID='%s'>
                <IDPSSODescriptor protocolSupportEnumeration='urn:oasis:names:tc:SAML:2.0:protocol'>%s
                <SingleSignOnService Binding='%sHTTP-POST' Location='https://idp.invalid/%1$s'/>
                </IDPSSODescriptor></EntityDescriptor>""".formatted(entityId, key("signing"), BINDINGS);
    }

    /** A Greek eIDAS Connector, under the entityID {@link #SP}. */
    public static String connector(String application) {
        String extensions = """
                 ID='_m' validUntil='%s'><Extensions><EntityAttributes xmlns='urn:oasis:names:tc:SAML:metadata:attribute'>
                <Attribute xmlns='urn:oasis:names:tc:SAML:2.0:assertion' Name='http://eidas.europa.eu/entity-attributes/application-identifier'>
                <AttributeValue>%s</AttributeValue></Attribute></EntityAttributes></Extensions>""".formatted(Instant.now().plusSeconds(3600), application);
        return new String(
                signed(sp(SP, "")
                        .replace("entityID='" + SP + "'>", "entityID='" + SP + "'" + extensions)
                        .replace(key("signing"), key("signing") + key("encryption"))),
                UTF_8);
    }

    /** @param content what follows the Issuer */
    public static String request(String attributes, String content) {
        return "<p:AuthnRequest %s ID='%s' Version='2.0' IssueInstant='%s' Destination='%s/saml/sso' %s><Issuer>%s</Issuer>%s</p:AuthnRequest>"
                .formatted(NAMESPACES, Crypto.randomXmlId(), Instant.now(), TestNode.URL, attributes, SP, content);
    }

    public static String eidasRequest(String... names) {
        return request(
                "ForceAuthn='true'",
                "<p:Extensions xmlns:e='http://eidas.europa.eu/saml-extensions'><e:SPType>public</e:SPType><e:RequestedAttributes>"
                        + requested("e:RequestedAttribute", names) + "</e:RequestedAttributes></p:Extensions>"
                        + context("minimum", LOA + "low"));
    }

    public static String context(String comparison, String uri) {
        return "<p:RequestedAuthnContext Comparison='%s'><AuthnContextClassRef>%s</AuthnContextClassRef></p:RequestedAuthnContext>"
                .formatted(comparison, uri);
    }

    /** For the invented citizen Ana Peña, at level substantial. */
    public static String response(String requestId) {
        return """
                <p:Response %1$s ID='_r%2$s' Version='2.0' IssueInstant='%3$s' Destination='%4$s/saml/acs' InResponseTo='%5$s'><Issuer>%6$s</Issuer>
                <p:Status><p:StatusCode Value='urn:oasis:names:tc:SAML:2.0:status:Success'/></p:Status>
                <Assertion ID='_a%2$s' Version='2.0' IssueInstant='%3$s'><Issuer>%6$s</Issuer>
                <Subject><NameID>ana</NameID><SubjectConfirmation Method='urn:oasis:names:tc:SAML:2.0:cm:bearer'>
                <SubjectConfirmationData InResponseTo='%5$s' Recipient='%4$s/saml/acs' NotOnOrAfter='%7$s'/></SubjectConfirmation></Subject>
                <Conditions><AudienceRestriction><Audience>%4$s/metadata/sp</Audience></AudienceRestriction></Conditions>
                %8$s<AttributeStatement>%9$s</AttributeStatement></Assertion></p:Response>""".formatted(
                        NAMESPACES,
                        Crypto.randomXmlId(),
                        Instant.now(),
                        TestNode.URL,
                        requestId,
                        IDP,
                        Instant.now().plusSeconds(300),
                        statement(Instant.now(), LOA + "substantial"),
                        attribute(NATURAL + "CurrentGivenName", "Ana")
                                + attribute(NATURAL + "CurrentFamilyName", "Peña")
                                + attribute(NATURAL + "DateOfBirth", "1980-01-31")
                                + attribute(NATURAL + "EmailAddress", "ana@example.org"));
    }

    public static String statement(Instant at, String context) {
        return "<AuthnStatement AuthnInstant='%s'><AuthnContext><AuthnContextClassRef>%s</AuthnContextClassRef></AuthnContext></AuthnStatement>"
                .formatted(at, context);
    }

    public static String attribute(String name, String value) {
        return "<Attribute Name='%s'><AttributeValue>%s</AttributeValue></Attribute>".formatted(name, value);
    }

    public static UnaryOperator<String> adding(String... attributes) {
        return replacing("</AttributeStatement>", String.join("", attributes) + "</AttributeStatement>");
    }

    /** It fails if there is nothing to replace, so that no case passes by changing nothing. */
    public static UnaryOperator<String> replacing(String pattern, String replacement) {
        return xml -> {
            assertThat(xml).containsPattern("(?s)" + pattern);
            return xml.replaceFirst("(?s)" + pattern, replacement);
        };
    }

    public static Xml parse(byte[] xml) {
        return GATE.document(xml);
    }

    public static byte[] signed(String text) {
        return signed(text, TestNode.PARTNER);
    }

    public static byte[] signed(String text, Credential key) {
        Xml xml = parse(text.getBytes(UTF_8));
        XmlSignatures.sign(xml, new Signer(key, SignatureAlgorithm.ECDSA_SHA256));
        return xml.bytes();
    }

    private static String requested(String element, String... names) {
        return Stream.of(names)
                .map(name ->
                        "<%s Name='%s' isRequired='%s'/>".formatted(element, name.replace("*", ""), name.endsWith("*")))
                .collect(Collectors.joining());
    }

    private static String key(String use) {
        return "<KeyDescriptor use='%s'><KeyInfo xmlns='http://www.w3.org/2000/09/xmldsig#'><X509Data><X509Certificate>%s</X509Certificate></X509Data></KeyInfo></KeyDescriptor>"
                .formatted(use, Certificates.base64(TestNode.PARTNER.certificate()));
    }
}
