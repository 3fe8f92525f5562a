package org.ciconia.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;

/** A service provider made of text templates, which shares no SAML code with the product. */
public record HandmadeSp(String profile, Credential key) {
    public static final String NATURAL = "http://eidas.europa.eu/attributes/naturalperson/";
    public static final String LEGAL = "http://eidas.europa.eu/attributes/legalperson/";
    public static final String STORK = "http://www.stork.gov.eu/1.0/";
    private static final String URI_FORMAT = "NameFormat='urn:oasis:names:tc:SAML:2.0:attrname-format:uri'";

    public HandmadeSp(String profile) {
        this(profile, TestKeys.rsa("partner"));
    }

    /** Nothing listens there: a test takes the answer from the browser. */
    public String consumer() {
        return "http://127.0.0.1:9/" + profile + "/acs";
    }

    public String entityId() {
        return "urn:test:sp:" + profile;
    }

    public String metadata() {
        return """
                <EntityDescriptor xmlns="urn:oasis:names:tc:SAML:2.0:metadata" entityID="%s">
                <SPSSODescriptor protocolSupportEnumeration="urn:oasis:names:tc:SAML:2.0:protocol">%s
                <AssertionConsumerService index="0" Binding="urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST" Location="%s"/>
                <AttributeConsumingService index="0"><ServiceName xml:lang="en">Test</ServiceName>%s</AttributeConsumingService>
                </SPSSODescriptor></EntityDescriptor>""".formatted(
                entityId(),
                keyDescriptor(key),
                consumer(),
                requested("RequestedAttribute", List.of(NATURAL + "CurrentFamilyName*", NATURAL + "DateOfBirth")));
    }

    static String keyDescriptor(Credential key) {
        return "<KeyDescriptor><KeyInfo xmlns='http://www.w3.org/2000/09/xmldsig#'><X509Data><X509Certificate>"
                + Certificates.base64(key.certificate()) + "</X509Certificate></X509Data></KeyInfo></KeyDescriptor>";
    }

    /** A request for level substantial, the family name and the date of birth. */
    public Message request(String sso) {
        return request(
                sso,
                profile.equals("stork")
                        ? List.of(
                                STORK + "eIdentifier*",
                                STORK + "surname*",
                                STORK + "dateOfBirth",
                                STORK + "citizenQAALevel")
                        : Stream.of("PersonIdentifier*", "CurrentFamilyName*", "CurrentGivenName*", "DateOfBirth*")
                                .map(NATURAL::concat)
                                .toList());
    }

    /** @param attributes a star marks a required one, and {@code =VALUE} may follow. Plain SAML names them in metadata. */
    public Message request(String sso, List<String> attributes) {
        String level =
                "<RequestedAuthnContext Comparison='minimum'><s:AuthnContextClassRef>http://eidas.europa.eu/LoA/substantial</s:AuthnContextClassRef></RequestedAuthnContext>";
        String body = switch (profile) {
            case "stork" -> """
                    <Extensions xmlns:a="urn:eu:stork:names:tc:STORK:1.0:assertion" xmlns:p="urn:eu:stork:names:tc:STORK:1.0:protocol">
                    <a:QualityAuthenticationAssuranceLevel>3</a:QualityAuthenticationAssuranceLevel>
                    <p:RequestedAttributes>%s</p:RequestedAttributes></Extensions>""".formatted(requested("a:RequestedAttribute", attributes));
            case "eidas" -> """
                    <Extensions xmlns:a="http://eidas.europa.eu/saml-extensions"><a:SPType>public</a:SPType>
                    <a:RequestedAttributes>%s</a:RequestedAttributes></Extensions>""".formatted(requested("a:RequestedAttribute", attributes)) + level;
            default -> level;
        };
        return Message.parse("""
                <AuthnRequest xmlns="urn:oasis:names:tc:SAML:2.0:protocol" xmlns:s="urn:oasis:names:tc:SAML:2.0:assertion"
                  ID="_%s" Version="2.0" IssueInstant="%s" Destination="%s" ForceAuthn="true"><s:Issuer>%s</s:Issuer>%s</AuthnRequest>""".formatted(UUID.randomUUID(), Instant.now(), sso, entityId(), body));
    }

    public Forger forger() {
        return profile.equals("eidas") ? new Forger(key).using(Forger.PSS) : new Forger(key);
    }

    /** The signed request, on its way to its destination. */
    public BrowserRequest posting(Message request) throws Exception {
        return Forger.posting(request.root().getAttribute("Destination"), forger().sign(request));
    }

    /** Requires that the node has signed the answer, and returns it with any assertion decrypted. */
    public Message read(Message answer, Credential node) throws Exception {
        assertThat(Forger.verifies(answer, node)).isTrue();
        if (profile.equals("stork") || !answer.statusCodes().contains("Success")) {
            return answer;
        }
        return new AssertionCipher(key, profile.equals("eidas")).decrypt(answer);
    }

    private static String requested(String element, List<String> attributes) {
        return attributes.stream()
                .map(attribute -> attribute.split("="))
                .map(parts -> "<%s Name='%s' %s isRequired='%s'>%s</%1$s>"
                        .formatted(
                                element,
                                parts[0].replace("*", ""),
                                URI_FORMAT,
                                parts[0].endsWith("*"),
                                parts.length == 1 ? "" : "<a:AttributeValue>" + parts[1] + "</a:AttributeValue>"))
                .collect(Collectors.joining());
    }
}
