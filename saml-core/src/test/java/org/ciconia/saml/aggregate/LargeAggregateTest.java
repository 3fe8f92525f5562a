package org.ciconia.saml.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.crypto.dsig.CanonicalizationMethod;
import javax.xml.crypto.dsig.DigestMethod;
import javax.xml.crypto.dsig.SignatureMethod;
import javax.xml.crypto.dsig.Transform;
import javax.xml.crypto.dsig.XMLSignatureFactory;
import javax.xml.crypto.dsig.dom.DOMSignContext;
import javax.xml.crypto.dsig.spec.ExcC14NParameterSpec;
import javax.xml.crypto.dsig.spec.TransformParameterSpec;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.ciconia.fetch.ByteSource;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.problem.Finding;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.metadata.CacheDuration;
import org.ciconia.saml.trust.PartyTrust;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Aggregates that are large enough to be streamed, signed by the JDK's own XML signature code. */
class LargeAggregateTest {
    private static final Credential KEY = new KeyMaker(Clock.systemUTC()).forMessages("Federation");
    private static final String ROOT = "<EntitiesDescriptor xmlns='urn:oasis:names:tc:SAML:2.0:metadata'"
            + " xmlns:unused='urn:unused' xmlns:z='urn:a' xmlns:a='urn:z' ID='all' cacheDuration='PT10M'>";
    private static final String END = "</EntitiesDescriptor>";

    /** Contains everything that canonicalisation treats specially. */
    private static final String AWKWARD = """
            <Extensions><z:e a:x='1' z:y='2' b='&quot;&#9;&#10;&#13;&lt;>&amp;' xml:lang='el' a=''><!-- gone -->
            <bare xmlns=''><z:e xmlns:z='urn:other' xmlns:unused='urn:again'/><deep xmlns='urn:deep'/></bare>
            <z:e xmlns:z='urn:a' xmlns='urn:idle'/><?keep this?><?empty?><![CDATA[<&>]]>&#13;"é\uD83D\uDE00</z:e></Extensions>""";

    private static final String AGGREGATE = "<?before it?><!-- c -->" + ROOT + AWKWARD + entity("first")
            + "<Extensions>" + entity("hidden") + "x\uD83D\uDE00".repeat(220_000) + "</Extensions>"
            + "<EntitiesDescriptor validUntil='2999-01-01T00:00:00Z'>" + entity("wanted") + END
            + IntStream.range(0, 20).mapToObj(i -> entity("e" + i)).collect(Collectors.joining())
            + END + "<?after it?>";

    @ParameterizedTest
    @CsvSource({"#all, exclusive, true", "'', exclusive, false", "#all, unused #default, true", "'', inclusive, true"})
    void anEntityIsPickedUnderTheSignatureAndInheritsItsGroupsDates(String uri, String form, boolean first)
            throws Exception {
        PartyCheck.Result result = pick(signed(uri, form, first, DigestMethod.SHA512), "wanted");
        assertThat(errors(result)).isEmpty();
        assertThat(result.endpoints()).containsExactly("https://wanted.invalid/sso");
        assertThat(PartyCheck.entitiesIn(result.documents()).get(0).validUntil())
                .contains(Instant.parse("2999-01-01T00:00:00Z"));
        assertThat(CacheDuration.shortestIn(result.documents())).contains(Duration.ofMinutes(10));
    }

    @Test
    void nothingCanBeChangedOrSlippedIn() throws Exception {
        String signed = signed("#all", "exclusive", true, DigestMethod.SHA256);
        String signature = signed.substring(signed.indexOf("<Signature"), signed.indexOf("</Signature>") + 12);
        for (String altered : List.of(
                signed.replace("wanted.invalid", "forged.invalid"),
                signed.replace("e19.invalid", "e20.invalid"),
                signed.replace("2999-", "3999-"),
                signed.replaceFirst("<SignatureValue>....", "<SignatureValue>AAAA"),
                signed.replace(signature, ""),
                signed.replace(signature, signature + signature),
                signed.replace("</Signature>", "<Object/></Signature>"),
                ROOT + signature + signed.replace(signature, "") + END,
                signed("#all", "exclusive", true, DigestMethod.SHA1))) {
            assertThat(errors(pick(altered, "wanted"))).containsExactly("metadata-not-trusted");
        }
        String smuggled = signed.replace("</Signature>", "<KeyInfo>" + entity("smuggled") + "</KeyInfo></Signature>");
        assertThat(errors(pick(smuggled, "smuggled"))).containsExactly("entity-missing");
        assertThat(errors(pick(signed, "hidden"))).containsExactly("entity-missing");
        assertThat(errors(pick(signed, ""))).containsExactly("entity-ambiguous");
    }

    static Stream<Arguments> pastALimit() {
        String giant = "x".repeat(5 << 20);
        String entity = "<EntityDescriptor entityID='wanted'>%s</EntityDescriptor>";
        return Stream.of(
                Arguments.of("4 MiB in one entity", entity.formatted(giant)),
                Arguments.of("100,000 XML nodes", entity.formatted("<a/>".repeat(300_000))),
                Arguments.of("4 MiB in one tag", "<a b='" + giant + "'/>"),
                Arguments.of("4 MiB in one tag", "<!--" + giant + "-->"),
                Arguments.of("64 KiB of attributes", "<a b='" + "x".repeat(1 << 20) + "'/>"),
                Arguments.of("64 levels", "<a>".repeat(400_000)),
                Arguments.of(
                        "different XML names",
                        IntStream.range(0, 200_000)
                                .mapToObj(i -> "<a" + i + "/>")
                                .collect(Collectors.joining())));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void pastALimit(String limit, String content) throws IOException {
        assertThat(pick(ROOT + content + END, "wanted").findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains(limit));
    }

    @Test
    void aDoctypeIsRefusedAndSoIsTooMuchBeforeItIsRead() throws IOException {
        assertThat(errors(pick("<!DOCTYPE a>" + AGGREGATE, "wanted"))).containsExactly("xml-doctype");
        ByteSource unread = new ByteSource(ByteSource.MOST_BYTES + 1, () -> {
            throw new IOException("It was opened");
        });
        assertThat(pick(unread, "wanted").findings().get(0).message()).contains("256 MiB");
    }

    private static String entity(String name) {
        return """
                <EntityDescriptor xmlns='urn:oasis:names:tc:SAML:2.0:metadata' entityID='%1$s'>
                <IDPSSODescriptor protocolSupportEnumeration='urn:oasis:names:tc:SAML:2.0:protocol'><KeyDescriptor>
                <KeyInfo xmlns='http://www.w3.org/2000/09/xmldsig#'><X509Data><X509Certificate>%2$s</X509Certificate></X509Data></KeyInfo>
                </KeyDescriptor><SingleSignOnService Binding='urn:oasis:names:tc:SAML:2.0:bindings:HTTP-Redirect'
                Location='https://%1$s.invalid/sso'/></IDPSSODescriptor></EntityDescriptor>""".formatted(name, Certificates.base64(KEY.certificate()));
    }

    private static PartyCheck.Result pick(String aggregate, String entityId) throws IOException {
        byte[] bytes = aggregate.getBytes(UTF_8);
        assertThat(bytes.length).isGreaterThan(1 << 20);
        return pick(ByteSource.of(bytes), entityId);
    }

    private static PartyCheck.Result pick(ByteSource source, String entityId) throws IOException {
        Definition wanted = Definition.of(
                Map.of("kind", "idp", "entityId", entityId, "signer", Certificates.pem(KEY.certificate())));
        return PartyTrust.examine(
                wanted, List.of(Published.read(source, wanted)), Vocabulary.STANDARD, Clock.systemUTC());
    }

    private static List<String> errors(PartyCheck.Result result) {
        return result.findings().stream()
                .filter(finding -> finding.severity().equals("error"))
                .map(Finding::code)
                .toList();
    }

    /** @param form exclusive, inclusive, or the prefixes that exclusive canonicalisation includes */
    private static String signed(String uri, String form, boolean first, String digest) throws Exception {
        Document document = DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(AGGREGATE.getBytes(UTF_8)));
        Element root = document.getDocumentElement();
        root.setIdAttribute("ID", true);
        XMLSignatureFactory jdk = XMLSignatureFactory.getInstance("DOM", "XMLDSig");
        List<Transform> transforms = new ArrayList<>();
        transforms.add(jdk.newTransform(Transform.ENVELOPED, (TransformParameterSpec) null));
        if (!form.equals("inclusive")) {
            transforms.add(jdk.newTransform(
                    CanonicalizationMethod.EXCLUSIVE_WITH_COMMENTS,
                    form.equals("exclusive") ? null : new ExcC14NParameterSpec(List.of(form.split(" ")))));
        }
        DOMSignContext context = new DOMSignContext(KEY.key(), root);
        context.setNextSibling(first ? root.getFirstChild() : null);
        jdk.newXMLSignature(
                        jdk.newSignedInfo(
                                jdk.newCanonicalizationMethod(
                                        CanonicalizationMethod.EXCLUSIVE, new ExcC14NParameterSpec(List.of("unused"))),
                                jdk.newSignatureMethod(
                                        KEY.key().getAlgorithm().equals("EC")
                                                ? SignatureMethod.ECDSA_SHA256
                                                : SignatureMethod.RSA_SHA256,
                                        null),
                                List.of(jdk.newReference(
                                        uri, jdk.newDigestMethod(digest, null), transforms, null, null))),
                        null)
                .sign(context);
        StringWriter text = new StringWriter();
        TransformerFactory.newDefaultInstance()
                .newTransformer()
                .transform(new DOMSource(document), new StreamResult(text));
        // The JDK writes a surrogate pair as a reference, which the parser would never split.
        return text.toString().replaceFirst("<\\?xml .*?>", "").replace("&#128512;", "\uD83D\uDE00");
    }
}
