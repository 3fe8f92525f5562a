package org.ciconia.saml.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.identity.problem.Finding;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class InspectorTest {
    private static final Credential KEY = new KeyMaker(Clock.systemUTC()).forTls("test", List.of());
    private static final Signer SIGNER = new Signer(KEY, SignatureAlgorithm.ECDSA_SHA256);

    static Stream<byte[]> pasted() {
        String xml = new String(request().bytes(), UTF_8);
        String base64 = Base64.getMimeEncoder().encodeToString(xml.getBytes(UTF_8));
        String url = redirect();
        return Stream.concat(
                Stream.of(xml.getBytes(StandardCharsets.UTF_16)),
                Stream.of(
                                xml,
                                "\uFEFF" + xml,
                                base64,
                                '"' + base64 + "\"\n",
                                "RelayState=x&SAMLRequest=" + URLEncoder.encode(base64, UTF_8),
                                url,
                                url.replace("&", "&amp;"),
                                url.replaceAll("(.{70})", "$1\n"),
                                url.replaceAll(".*SAMLRequest=|&.*", ""))
                        .map(text -> text.getBytes(UTF_8)));
    }

    @ParameterizedTest(name = "form {index}")
    @MethodSource("pasted")
    void readsARequestHoweverItWasCopied(byte[] input) {
        assertThat(((Report.Request) inspect(input, List.of())).issuer()).isEqualTo("urn:peña");
    }

    @Test
    void aRedirectsSignatureIsCheckedOnlyAgainstASuppliedCertificate() {
        byte[] url = redirect().getBytes(UTF_8);
        byte[] changed = redirect().replace("RelayState=x", "RelayState=y").getBytes(UTF_8);

        assertThat(inspect(url, List.of()).findings()).extracting(Finding::code).containsExactly("signature-unchecked");
        assertThat(inspect(url, KEY.chain()).findings()).isEmpty();
        assertThat(inspect(changed, KEY.chain()).findings())
                .extracting(Finding::code)
                .containsExactly("signature-invalid");
    }

    @ParameterizedTest
    @CsvSource({
        "'', message-missing",
        "not base64!, encoding-invalid",
        "<a>, xml-malformed",
        "<html/>, message-unexpected",
        "<!DOCTYPE a><a/>, xml-doctype"
    })
    void anythingElseIsNamed(String input, String code) {
        Report report = inspect(input.getBytes(UTF_8), List.of());

        assertThat(report.kind()).isEqualTo("unreadable");
        assertThat(report.findings()).extracting(Finding::code).containsExactly(code);
    }

    private static Report inspect(byte[] input, List<X509Certificate> trusted) {
        return new Inspector(List.of(), trusted, Clock.systemUTC()).inspect(input);
    }

    private static String redirect() {
        return HttpBindings.redirect(request(), "https://idp.example/sso?tenant=1", "x", SIGNER)
                .url();
    }

    private static Xml request() {
        Xml request = Xml.root(Ns.SAMLP, "AuthnRequest")
                .set("ID", "_1")
                .set("Version", "2.0")
                .set("IssueInstant", Instant.now());
        request.add(Ns.SAML, "Issuer", "urn:peña");
        return request;
    }
}
