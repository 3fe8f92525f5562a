package org.ciconia.saml.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.ciconia.saml.xml.XmlGate;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Checks each algorithm in both directions against the xmlsec and OpenSSL tools. */
class AlgorithmsTest {
    private static final String XENC = "http://www.w3.org/2001/04/xmlenc#";
    private static final String XENC11 = "http://www.w3.org/2009/xmlenc11#";
    private static final String DS11 = "http://www.w3.org/2009/xmldsig11#";
    private static final String ASSERTION =
            "<s:Assertion xmlns:s='urn:oasis:names:tc:SAML:2.0:assertion' ID='_a' Version='2.0'"
                    + " IssueInstant='2026-01-01T00:00:00Z'><s:Issuer>Иванова</s:Issuer>%s</s:Assertion>";
    private static final String KEY_DATA = "key-name,key-value,ec,enc-key,agreement-method,der-encoded-key-value";
    private static final XmlGate GATE = new XmlGate(100_000, 64);
    private static final Map<String, Credential> KEYS = new HashMap<>();

    @TempDir
    static Path folder;

    static Stream<Arguments> signatures() {
        return Stream.of(SignatureAlgorithm.values())
                .flatMap(algorithm -> (algorithm.name().startsWith("EC")
                                ? Stream.of(
                                        "P-256",
                                        "P-384",
                                        "P-521",
                                        "brainpoolP256r1",
                                        "brainpoolP384r1",
                                        "brainpoolP512r1")
                                : Stream.of("RSA"))
                        .map(key -> Arguments.of(algorithm, key)));
    }

    @ParameterizedTest
    @MethodSource("signatures")
    void itVerifiesOurSignature(SignatureAlgorithm algorithm, String key) throws IOException {
        Xml assertion = GATE.message(ASSERTION.formatted("").getBytes(UTF_8));
        XmlSignatures.sign(assertion, new Signer(key(key), algorithm));
        String signed = new String(assertion.bytes(), UTF_8);
        String[] verify = {
            "--verify",
            "--enabled-key-data",
            "key-name",
            "--id-attr:ID",
            "Assertion",
            "--pubkey-cert-pem",
            file(key + ".crt")
        };

        xmlsec(signed, verify).succeeded();
        assertThat(xmlsec(signed.replace("Иванова", "Петрова"), verify).exit()).isNotZero();
    }

    @ParameterizedTest
    @MethodSource("signatures")
    void weVerifyItsSignature(SignatureAlgorithm algorithm, String key) throws IOException {
        Trust trust = new Trust(List.of(key(key).certificate()), List.of(algorithm));
        String template = """
                <Signature xmlns="http://www.w3.org/2000/09/xmldsig#"><SignedInfo>
                <CanonicalizationMethod Algorithm="http://www.w3.org/2001/10/xml-exc-c14n#"/><SignatureMethod Algorithm="%s"/>
                <Reference URI="#_a"><Transforms><Transform Algorithm="http://www.w3.org/2000/09/xmldsig#enveloped-signature"/>
                <Transform Algorithm="http://www.w3.org/2001/10/xml-exc-c14n#"/></Transforms>
                <DigestMethod Algorithm="%ssha512"/><DigestValue/></Reference></SignedInfo><SignatureValue/></Signature>""".formatted(algorithm.uri(), XENC);

        String signed = xmlsec(
                        ASSERTION.formatted(template),
                        "--sign",
                        "--id-attr:ID",
                        "Assertion",
                        "--privkey-pem",
                        file(key + ".key"))
                .succeeded()
                .out();

        XmlSignatures.verify(GATE.message(signed.getBytes(UTF_8)), trust);
        assertThatThrownBy(() -> XmlSignatures.verify(
                        GATE.message(signed.replace("ID=", "x='1' ID=").getBytes(UTF_8)), trust))
                .hasMessageStartingWith("signature-invalid");
    }

    @ParameterizedTest
    @CsvSource({
        "ORDINARY, RSA, aes256-gcm, rsa-oaep-mgf1p",
        "ORDINARY, RSA, aes128-gcm, rsa-oaep",
        "ORDINARY_WRITING_CBC, RSA, aes256-cbc, rsa-oaep-mgf1p",
        "ORDINARY_WRITING_CBC, RSA, aes128-cbc, rsa-oaep",
        "EIDAS_1_2, RSA, aes256-gcm, rsa-oaep-mgf1p",
        "EIDAS, RSA, aes256-gcm, rsa-oaep",
        "EIDAS, RSA, aes192-gcm, rsa-oaep",
        "EIDAS, P-256, aes256-gcm, kw-aes256",
        "EIDAS, P-384, aes128-gcm, kw-aes128",
        "EIDAS, P-521, aes256-gcm, kw-aes256",
        "EIDAS, brainpoolP256r1, aes256-gcm, kw-aes256",
        "EIDAS, brainpoolP384r1, aes128-gcm, kw-aes128",
        "EIDAS, brainpoolP512r1, aes256-gcm, kw-aes256"
    })
    void itDecryptsOurAssertion(CipherSuite suite, String key, String cipher, String wrap) throws IOException {
        Xml response = Xml.root(Ns.SAMLP, "Response");
        AssertionEncrypter.addEncrypted(
                response,
                GATE.message(ASSERTION.formatted("").getBytes(UTF_8)),
                new EncryptionKey(key(key).certificate(), List.of(uri(cipher), uri(wrap))),
                suite);
        if (key.startsWith("brainpool")) {
            respellSendersKey(response, key(key).certificate().getPublicKey());
        }
        String sealed = new String(response.bytes(), UTF_8);

        Run run = xmlsec(sealed, "--decrypt", "--privkey-pem", file(key + ".key"), "--enabled-key-data", KEY_DATA);

        assertThat(sealed).contains(uri(cipher) + '"', uri(wrap) + '"');
        assertThat(Message.parse(run.succeeded().out()).find("Issuer").getTextContent())
                .isEqualTo("Иванова");
    }

    @ParameterizedTest
    @CsvSource({
        "ORDINARY, aes128-cbc, rsa-oaep-mgf1p, , ",
        "ORDINARY, aes256-cbc, rsa-oaep-mgf1p, sha256, ",
        "ORDINARY, aes192-cbc, rsa-oaep, , ",
        "ORDINARY, aes256-gcm, rsa-oaep, sha256, ",
        "ORDINARY, aes256-gcm, rsa-oaep, sha256, mgf1sha1",
        "EIDAS_1_2, aes256-gcm, rsa-oaep-mgf1p, , ",
        "EIDAS_1_2, aes256-gcm, rsa-oaep-mgf1p, sha256, ",
        "EIDAS, aes128-gcm, rsa-oaep, sha256, mgf1sha256",
        "EIDAS, aes192-gcm, rsa-oaep, sha512, mgf1sha256",
        "EIDAS, aes256-gcm, rsa-oaep, sha256, mgf1sha384",
        "EIDAS, aes256-gcm, rsa-oaep, sha512, mgf1sha512"
    })
    void weDecryptItsKeyTransport(CipherSuite suite, String cipher, String wrap, String digest, String mask)
            throws IOException {
        String method = "<EncryptionMethod Algorithm='" + uri(wrap) + "'>"
                + (digest == null ? "" : "<ds:DigestMethod Algorithm='" + uri(digest) + "'/>")
                + (mask == null ? "" : "<e11:MGF Algorithm='" + uri(mask) + "'/>") + "</EncryptionMethod>";

        assertWeDecrypt(suite, "RSA", cipher, method, "--pubkey-cert-pem", file("RSA.crt"));
    }

    @ParameterizedTest
    @CsvSource({
        "P-256, kw-aes256, sha256",
        "P-384, kw-aes128, sha256",
        "P-521, kw-aes256, sha512",
        "brainpoolP256r1, kw-aes256, sha256",
        "brainpoolP384r1, kw-aes128, sha256",
        "brainpoolP512r1, kw-aes256, sha512"
    })
    void weDecryptItsKeyAgreement(String key, String wrap, String digest) throws IOException {
        key(key + " sender");
        String method = """
                <EncryptionMethod Algorithm="%s"/><ds:KeyInfo><AgreementMethod Algorithm="%sECDH-ES">
                <e11:KeyDerivationMethod Algorithm="%2$sConcatKDF"><e11:ConcatKDFParams AlgorithmID="00" PartyUInfo="00D8" PartyVInfo="00D0">
                <ds:DigestMethod Algorithm="%s"/></e11:ConcatKDFParams></e11:KeyDerivationMethod>
                <OriginatorKeyInfo><ds:KeyName>sender</ds:KeyName>%s</OriginatorKeyInfo>
                <RecipientKeyInfo><ds:KeyName>recipient</ds:KeyName></RecipientKeyInfo></AgreementMethod></ds:KeyInfo>""".formatted(
                        uri(wrap),
                        XENC11,
                        uri(digest),
                        key.startsWith("brainpool") ? "<DEREncodedKeyValue xmlns='" + DS11 + "'/>" : "<ds:KeyValue/>");

        assertWeDecrypt(
                CipherSuite.EIDAS,
                key,
                "aes256-gcm",
                method,
                "--privkey-pem:sender",
                file(key + " sender.key"),
                "--pubkey-cert-pem:recipient",
                file(key + ".crt"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"P-256", "brainpoolP256r1", "brainpoolP384r1", "brainpoolP512r1"})
    void opensslAgreesOnTheSignatureOfAQuery(String key) throws IOException {
        byte[] query = "SAMLRequest=abc&SigAlg=def".getBytes(UTF_8);
        SignatureAlgorithm algorithm = SignatureAlgorithm.ECDSA_SHA512;
        Files.write(folder.resolve("query"), query);
        Files.write(folder.resolve("ours"), algorithm.sign(query, key(key)));
        String openssl = Prerequisites.tool("openssl");

        Run.of(openssl, "dgst", "-sha512", "-prverify", file(key + ".key"), "-signature", file("ours"), file("query"))
                .succeeded();
        Run.of(openssl, "dgst", "-sha512", "-sign", file(key + ".key"), "-out", file("its"), file("query"))
                .succeeded();

        byte[] its = Files.readAllBytes(folder.resolve("its"));
        PublicKey publicKey = key(key).certificate().getPublicKey();
        assertThat(algorithm.verifies(query, its, publicKey)).isTrue();
        assertThat(algorithm.verifies(new byte[1], its, publicKey)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"secp256k1", "brainpoolP320r1"})
    void aKeyOnAnotherCurveIsNamedAsUnsupported(String curve) {
        X509Certificate certificate = certificate(curve);

        assertThat(Certificates.isStrongEnough(certificate, 3072)).isFalse();
        assertThat(Certificates.keyOf(certificate)).matches("EC \\d+ on an unsupported curve");
    }

    private static void assertWeDecrypt(
            CipherSuite suite, String key, String cipher, String keyMethod, String... keyOptions) throws IOException {
        AssertionDecrypter opener = new AssertionDecrypter(List.of(key(key).key()), GATE);
        String template = """
                <EncryptedData xmlns="%s" xmlns:ds="http://www.w3.org/2000/09/xmldsig#" xmlns:e11="%s" Type="%1$sElement">
                <EncryptionMethod Algorithm="%s"/><ds:KeyInfo><EncryptedKey>%s<CipherData><CipherValue/></CipherData></EncryptedKey></ds:KeyInfo>
                <CipherData><CipherValue/></CipherData></EncryptedData>""".formatted(XENC, XENC11, uri(cipher), keyMethod);
        Files.writeString(
                folder.resolve("plain.xml"),
                "<EncryptedAssertion>" + ASSERTION.formatted("") + "</EncryptedAssertion>");
        Stream<String> options = Stream.of(
                "--encrypt",
                "--enabled-key-data",
                KEY_DATA,
                "--session-key",
                "aes-" + cipher.substring(3, 6),
                "--xml-data",
                file("plain.xml"),
                "--node-xpath",
                "/*/*");

        String sealed = xmlsec(
                        template, Stream.concat(options, Stream.of(keyOptions)).toArray(String[]::new))
                .succeeded()
                .out();

        assertThat(opener.decrypt(GATE.message(sealed.getBytes(UTF_8)), suite, true)
                        .text())
                .isEqualTo("Иванова");
    }

    /** xmlsec computes on Brainpool curves, but knows their names only in DER. The point stays as we wrote it. */
    private static void respellSendersKey(Xml response, PublicKey onSameCurve) {
        Document document = response.dom().getOwnerDocument();
        Node value = document.getElementsByTagNameNS("*", "KeyValue").item(0);
        byte[] point = Base64.getMimeDecoder()
                .decode(document.getElementsByTagNameNS(DS11, "PublicKey")
                        .item(0)
                        .getTextContent());
        byte[] der = onSameCurve.getEncoded();
        System.arraycopy(point, 0, der, der.length - point.length, point.length);
        Element respelt = document.createElementNS(DS11, "DEREncodedKeyValue");
        respelt.setAttributeNS(XMLConstants.XMLNS_ATTRIBUTE_NS_URI, "xmlns", DS11);
        respelt.setTextContent(Base64.getEncoder().encodeToString(der));
        value.getParentNode().replaceChild(respelt, value);
    }

    private static String uri(String name) {
        return (name.matches(".*-gcm|rsa-oaep|mgf1.*") ? XENC11 : XENC) + name;
    }

    private static Credential key(String name) {
        return KEYS.computeIfAbsent(name, absent -> {
            X509Certificate certificate = certificate(name);
            return new Credential(Pem.keys(folder.resolve(name + ".key")).get(0), List.of(certificate));
        });
    }

    /** Has OpenSSL make a key and its certificate. */
    private static X509Certificate certificate(String name) {
        boolean rsa = name.equals("RSA");
        Run.of(
                        Prerequisites.tool("openssl"),
                        "req",
                        "-x509",
                        "-nodes",
                        "-subj",
                        "/CN=" + name,
                        "-newkey",
                        rsa ? "rsa" : "ec",
                        "-pkeyopt",
                        rsa ? "rsa_keygen_bits:3072" : "ec_paramgen_curve:" + name.split(" ")[0],
                        "-keyout",
                        file(name + ".key"),
                        "-out",
                        file(name + ".crt"))
                .succeeded();
        return Pem.certificates(folder.resolve(name + ".crt")).get(0);
    }

    private static String file(String name) {
        return folder.resolve(name).toString();
    }

    private static Run xmlsec(String input, String... options) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Prerequisites.file("/opt/xmlsec/bin/xmlsec1").toString()));
        command.addAll(List.of(options));
        command.addAll(List.of(
                "--lax-key-search",
                Files.writeString(folder.resolve("input.xml"), input).toString()));
        return Run.of(new ProcessBuilder(command));
    }
}
