package org.ciconia.mock.saml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.party.Parties;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which requests the mock accepts. {@code MockLoginTest} adds the faults that every server must refuse. */
class RequestsTest {
    private final Set<String> seen = new HashSet<>();
    private final RequestVerifier verifier =
            new RequestVerifier(Service.SSO, Service.CLOCK, Limits.DEFAULT, new ReplayCache() {
                @Override
                public boolean add(String issuer, String id, Instant until) {
                    return seen.add(id);
                }

                @Override
                public boolean contains(String issuer, String id) {
                    return seen.contains(id);
                }
            });

    @ParameterizedTest
    @CsvSource({
        "POST, RSA, rsa-sha256",
        "POST, RSA, rsa-pss-sha256",
        "POST, Brainpool, ecdsa-sha256",
        "REDIRECT, Brainpool, ecdsa-sha256",
        "POST, EC, ecdsa-sha256",
        "REDIRECT, RSA, rsa-sha512",
        "REDIRECT, RSA, rsa-pss-sha256",
        "REDIRECT, EC, ecdsa-sha384"
    })
    void aSignatureHoldsUntilTheRequestIsChanged(Binding binding, String key, String algorithm) {
        Service service = Service.of(Service.key(key), "", List.of());
        String signed = service.signed(
                Service.request("AssertionConsumerServiceIndex='1'", ""), binding, SignatureAlgorithm.parse(algorithm));
        String changed = signed.replace("RelayState=state", "RelayState=other").replace("Index=\"1\"", "Index=\"0\"");

        assertThatThrownBy(() -> verify(service, binding, changed)).hasMessageStartingWith("signature-invalid");
        assertThat(verify(service, binding, signed).consumerUrl()).isEqualTo("https://sp.example/second");
    }

    @ParameterizedTest
    @CsvSource({
        "2001/04/xmldsig-more#rsa-sha256, 2000/09/xmldsig#rsa-sha1, algorithm-not-allowed",
        "2001/04/xmlenc#sha256, 2000/09/xmldsig#sha1, algorithm-not-allowed",
        "2001/10/xml-exc-c14n#, TR/2001/REC-xml-c14n-20010315, algorithm-not-allowed",
        "2000/09/xmldsig#enveloped-signature, TR/1999/REC-xpath-19991116, signature-misplaced",
        "URI=\"#_, URI=\"#_other, signature-misplaced",
        "</ds:Signature>, <ds:Object/></ds:Signature>, signature-misplaced",
        "</s:Issuer>, </s:Issuer><s:Issuer>urn:other</s:Issuer>, schema-invalid",
        "urn:test:sp, urn:test<!---->:sp, xml-value-split",
        "Version=, AssertionConsumerServiceIndex='x' Version=, schema-invalid",
        "IssueInstant=\", IssueInstant=\"x, schema-invalid",
        "IssueInstant=, Issued=, schema-invalid"
    })
    void aPostedRequestIsRefusedByName(String text, String replacement, String code) {
        Service service = Service.plain();
        String signed = service.signed(Service.request("", ""), Binding.POST, SignatureAlgorithm.RSA_SHA256);

        assertThatThrownBy(() -> verify(service, Binding.POST, signed.replace(text, replacement)))
                .hasMessageStartingWith(code);
    }

    @Test
    void aCommentBetweenElementsIsHarmless() {
        Service service = Service.plain();
        String signed =
                service.signed(Service.request("", "<!-- a note -->"), Binding.POST, SignatureAlgorithm.RSA_SHA256);

        assertThat(verify(service, Binding.POST, signed).consumerUrl()).isEqualTo("https://sp.example/first");
    }

    @Test
    void aRepeatedParameterIsRefused() {
        Service service = Service.plain();
        String query = service.signed(Service.request("", ""), Binding.REDIRECT, SignatureAlgorithm.RSA_SHA256);

        assertThatThrownBy(() -> verify(service, Binding.REDIRECT, query + "&RelayState=other"))
                .hasMessageStartingWith("parameter-repeated");
    }

    private ReplyTo verify(Service service, Binding binding, String sent) {
        return verifier.verify(
                binding == Binding.POST ? Service.posted(sent) : new Bindings(Limits.DEFAULT).redirected(sent),
                new Parties(List.of(service.party())));
    }
}
