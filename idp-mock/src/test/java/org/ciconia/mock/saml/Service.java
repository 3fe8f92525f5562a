package org.ciconia.mock.saml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.ECGenParameterSpec;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.party.Definition;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.party.SamlSettings;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.XmlGate;

/** A service provider on the node's SAML stack, which shares no message code with the mock. */
record Service(Credential key, SamlParty party) {
    static final Clock CLOCK = Clock.systemUTC();
    static final Credential RSA = new KeyMaker(CLOCK).forMessages("service");
    static final Credential EC = new KeyMaker(CLOCK).onCurve("service");
    static final XmlGate GATE = new XmlGate(64 * 1024, 64);
    static final String SSO = "https://idp.example/saml/sso";

    /** An RSA key, or one on the curve P-256 or brainpoolP256r1. */
    static Credential key(String type) {
        return switch (type) {
            case "RSA" -> RSA;
            case "EC" -> EC;
            default -> onBrainpool();
        };
    }

    private static Credential onBrainpool() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC", new BouncyCastleProvider());
            generator.initialize(new ECGenParameterSpec("brainpoolP256r1"));
            KeyPair pair = generator.generateKeyPair();
            var certificate = new JcaX509v3CertificateBuilder(
                            EC.certificate(),
                            BigInteger.ONE,
                            EC.certificate().getNotBefore(),
                            EC.certificate().getNotAfter(),
                            new X500Principal("CN=brainpool"),
                            pair.getPublic())
                    .build(new JcaContentSignerBuilder("SHA256withECDSA").build(EC.key()));
            return new Credential(pair.getPrivate(), List.of(Certificates.decode(certificate.getEncoded())));
        } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    static Service plain() {
        return of(RSA, "", List.of());
    }

    static Service of(Credential key, String roleAttributes, List<String> encryptionMethods) {
        String metadata = """
                <EntityDescriptor xmlns="urn:oasis:names:tc:SAML:2.0:metadata" entityID="urn:test:sp">
                <SPSSODescriptor protocolSupportEnumeration="urn:oasis:names:tc:SAML:2.0:protocol" %s>
                <KeyDescriptor><KeyInfo xmlns="http://www.w3.org/2000/09/xmldsig#"><X509Data>
                <X509Certificate>%s</X509Certificate></X509Data></KeyInfo>%s</KeyDescriptor>
                <AssertionConsumerService index="0" Binding="%s" Location="https://sp.example/first"/>
                <AssertionConsumerService index="1" Binding="%4$s" Location="https://sp.example/second"/>
                </SPSSODescriptor></EntityDescriptor>""".formatted(
                        roleAttributes,
                        Certificates.base64(key.certificate()),
                        encryptionMethods.stream()
                                .map("<EncryptionMethod Algorithm='%s'/>"::formatted)
                                .collect(Collectors.joining()),
                        Binding.POST.uri());
        Definition definition = Definition.of(Map.of("name", "service", "kind", "sp", "country", "ES"));
        return new Service(
                key,
                SamlSettings.of(definition)
                        .party(definition, new MetadataReader(metadata.getBytes(UTF_8)).entities(), null));
    }

    static String request(String attributes, String children) {
        return """
                <AuthnRequest xmlns="urn:oasis:names:tc:SAML:2.0:protocol" xmlns:s="urn:oasis:names:tc:SAML:2.0:assertion"
                  ID="%s" Version="2.0" IssueInstant="%s" Destination="%s" %s><s:Issuer>urn:test:sp</s:Issuer>%s</AuthnRequest>""".formatted(Crypto.randomXmlId(), CLOCK.instant(), SSO, attributes, children);
    }

    static Received posted(String xml) {
        return new Bindings(Limits.DEFAULT).posted(Map.of("SAMLRequest", new String[] {
            Base64.getEncoder().encodeToString(xml.getBytes(UTF_8))
        }));
    }

    /** The signed XML for POST, or the signed query for Redirect. */
    String signed(String xml, Binding binding, SignatureAlgorithm algorithm) {
        Xml request = GATE.message(xml.getBytes(UTF_8));
        Signer signer = new Signer(key, algorithm);
        if (binding == Binding.REDIRECT) {
            return URI.create(
                            HttpBindings.redirect(request, SSO, "state", signer).url())
                    .getRawQuery();
        }
        HttpBindings.post(request, SSO, "state", signer);
        return new String(request.bytes(), UTF_8);
    }
}
