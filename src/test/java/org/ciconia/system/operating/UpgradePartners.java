package org.ciconia.system.operating;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.saml.crypto.AssertionDecrypter;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.ciconia.saml.xml.XmlGate;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * The invented parties of the upgrade test and one invented citizen's browser, as they also met the old release.
 *
 * @param key all of them sign with it
 * @param local where the node listens
 */
record UpgradePartners(Credential key, String local, Map<String, String> cookies) {
    /** A public service, a private one, and a Greek eIDAS Connector. */
    static final List<String> REQUESTERS = List.of("tax-office", "bank", "greece");

    private static final String NODE = "https://node.invalid";
    private static final String NATURAL = "http://eidas.europa.eu/attributes/naturalperson/";
    private static final String POST = "Binding='urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST'";
    private static final String PROTOCOL = "urn:oasis:names:tc:SAML:2.0:protocol";
    private static final String NAMESPACES = "xmlns='urn:oasis:names:tc:SAML:2.0:assertion' xmlns:p='" + PROTOCOL + "'";
    private static final XmlGate GATE = new XmlGate(1 << 20, 64);
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    UpgradePartners(Credential key, String local) {
        this(key, local, new HashMap<>());
    }

    String metadata(String name) {
        String role = name.equals("national-idp")
                ? "<IDPSSODescriptor protocolSupportEnumeration='%s'>%s<SingleSignOnService %s Location='https://idp.invalid/sso'/></IDPSSODescriptor>"
                : "<SPSSODescriptor AuthnRequestsSigned='true' protocolSupportEnumeration='%s'>%s<AssertionConsumerService index='0' %s Location='https://sp.invalid/acs'/></SPSSODescriptor>";
        String keyInfo =
                "<KeyDescriptor><KeyInfo xmlns='http://www.w3.org/2000/09/xmldsig#'><X509Data><X509Certificate>%s</X509Certificate></X509Data></KeyInfo></KeyDescriptor>"
                        .formatted(Certificates.base64(key.certificate()));
        return new String(
                signed(
                        "<EntityDescriptor xmlns='urn:oasis:names:tc:SAML:2.0:metadata' ID='_m' entityID='urn:test:%s' %s>%s</EntityDescriptor>"
                                .formatted(
                                        name,
                                        name.equals("greece")
                                                ? "validUntil='" + Instant.now().plusSeconds(3600) + "'"
                                                : "",
                                        role.formatted(PROTOCOL, keyInfo, POST))),
                UTF_8);
    }

    /** Returns the ID of the node's request to the IdP. */
    String begin(String requester) {
        String eidas = """
                <p:Extensions xmlns:e='http://eidas.europa.eu/saml-extensions'><e:SPType>public</e:SPType><e:RequestedAttributes>
                <e:RequestedAttribute Name='%sCurrentFamilyName' isRequired='true'/></e:RequestedAttributes></p:Extensions>
                <p:RequestedAuthnContext Comparison='minimum'><AuthnContextClassRef>http://eidas.europa.eu/LoA/low</AuthnContextClassRef></p:RequestedAuthnContext>""".formatted(NATURAL);
        return deliver(
                        "/saml/sso",
                        "SAMLRequest",
                        "<p:AuthnRequest %s ID='%s' Version='2.0' IssueInstant='%s' Destination='%s/saml/sso' ForceAuthn='true'><Issuer>urn:test:%s</Issuer>%s</p:AuthnRequest>"
                                .formatted(
                                        NAMESPACES,
                                        Crypto.randomXmlId(),
                                        Instant.now(),
                                        NODE,
                                        requester,
                                        requester.equals("greece") ? eidas : ""))
                .requireAttribute("ID");
    }

    /** Returns the citizen's identifier at the requester. */
    String finish(String requestId) {
        String attributes = Map.of("CurrentGivenName", "Ana", "CurrentFamilyName", "Peña", "DateOfBirth", "1980-01-31")
                .entrySet()
                .stream()
                .map(one -> "<Attribute Name='%s'><AttributeValue>%s</AttributeValue></Attribute>"
                        .formatted(NATURAL + one.getKey(), one.getValue()))
                .collect(Collectors.joining());
        Xml answer = deliver("/saml/acs", "SAMLResponse", """
                <p:Response %1$s ID='_r%2$s' Version='2.0' IssueInstant='%3$s' Destination='%4$s/saml/acs' InResponseTo='%5$s'><Issuer>urn:test:national-idp</Issuer>
                <p:Status><p:StatusCode Value='urn:oasis:names:tc:SAML:2.0:status:Success'/></p:Status>
                <Assertion ID='_a%2$s' Version='2.0' IssueInstant='%3$s'><Issuer>urn:test:national-idp</Issuer>
                <Subject><NameID>ana</NameID><SubjectConfirmation Method='urn:oasis:names:tc:SAML:2.0:cm:bearer'>
                <SubjectConfirmationData InResponseTo='%5$s' Recipient='%4$s/saml/acs' NotOnOrAfter='%6$s'/></SubjectConfirmation></Subject>
                <Conditions><AudienceRestriction><Audience>%4$s/metadata/sp</Audience></AudienceRestriction></Conditions>
                <AuthnStatement AuthnInstant='%3$s'><AuthnContext><AuthnContextClassRef>http://eidas.europa.eu/LoA/substantial</AuthnContextClassRef></AuthnContext></AuthnStatement>
                <AttributeStatement>%7$s</AttributeStatement></Assertion></p:Response>""".formatted(
                        NAMESPACES,
                        Crypto.randomXmlId(),
                        Instant.now(),
                        NODE,
                        requestId,
                        Instant.now().plusSeconds(300),
                        attributes));
        Xml encrypted = answer.child(Ns.SAML, "EncryptedAssertion")
                .orElseThrow(() -> new AssertionError(new String(answer.bytes(), UTF_8)));
        return new AssertionDecrypter(List.of(key.key()), GATE)
                .decrypt(encrypted, CipherSuite.EIDAS, true)
                .require(Ns.SAML, "Subject")
                .require(Ns.SAML, "NameID")
                .text();
    }

    /** The browser agrees to everything, and returns the next message that it is to carry. */
    private Xml deliver(String path, String field, String message) {
        Document page = post(
                NODE + path,
                List.of(
                        Map.entry(field, Base64.getEncoder().encodeToString(signed(message))),
                        Map.entry("country", "ES")));
        while (page.selectFirst("[name^=SAMLRe]") == null) {
            if (page.selectFirst("[data-problem]") != null) {
                throw new AssertionError(page.expectFirst("[data-problem]").attr("data-problem"));
            }
            Element form = page.expectFirst("form");
            page = post(
                    form.attr("action"),
                    form.select("input, [value=continue]").stream()
                            .map(input -> Map.entry(input.attr("name"), input.val()))
                            .toList());
        }
        return GATE.document(
                Base64.getDecoder().decode(page.expectFirst("[name^=SAMLRe]").val()));
    }

    private Document post(String url, List<Map.Entry<String, String>> fields) {
        return open(to(url).header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(fields.stream()
                        .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                        .collect(Collectors.joining("&")))));
    }

    private Document open(HttpRequest.Builder request) {
        request.header(
                "Cookie", cookies.entrySet().stream().map(String::valueOf).collect(Collectors.joining("; ")));
        HttpResponse<String> response = CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        response.headers().allValues("Set-Cookie").stream()
                .map(cookie -> cookie.split("[=;]"))
                .forEach(parts -> cookies.put(parts[0], parts[1]));
        return response.headers()
                .firstValue("Location")
                .map(next -> open(to(next)))
                .orElseGet(() -> Jsoup.parse(response.body()));
    }

    private HttpRequest.Builder to(String url) {
        return HttpRequest.newBuilder(
                URI.create(local + URI.create(url).getRawPath() + url.replaceFirst("^[^?]*", "")));
    }

    private byte[] signed(String text) {
        Xml xml = GATE.document(text.getBytes(UTF_8));
        XmlSignatures.sign(xml, new Signer(key, SignatureAlgorithm.ECDSA_SHA256));
        return xml.bytes();
    }
}
