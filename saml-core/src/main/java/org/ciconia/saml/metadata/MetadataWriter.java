package org.ciconia.saml.metadata;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.crypto.AssertionCipher;
import org.ciconia.saml.crypto.Certificates;
import org.ciconia.saml.crypto.Credential;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.crypto.KeyRing;
import org.ciconia.saml.crypto.SignatureAlgorithm;
import org.ciconia.saml.crypto.Signer;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** Writes a server's own signed metadata, one document for each role. */
public record MetadataWriter(Endpoints endpoints, KeyRing keys, Clock clock) {
    static final String TEST_CATEGORY = "urn:ciconia:entity-category:test-idp";
    private static final Duration VALIDITY = Duration.ofDays(30);

    public byte[] idp() {
        return withIdpRole(entity(endpoints.idpEntityId()));
    }

    /** As {@link #idp}, marked so that a real node does not trust it by accident. */
    public byte[] testIdp() {
        Xml entity = entity(endpoints.idpEntityId());
        entity.add(Ns.MD, "Extensions")
                .add(Ns.MDATTR, "EntityAttributes")
                .add(Ns.SAML, "Attribute")
                .set("Name", "http://macedir.org/entity-category")
                .set("NameFormat", Profile.URI_NAME_FORMAT)
                .add(Ns.SAML, "AttributeValue", TEST_CATEGORY);
        return withIdpRole(entity);
    }

    public byte[] sp() {
        Xml entity = entity(endpoints.spEntityId());
        Xml role = role(entity, "SPSSODescriptor").set("AuthnRequestsSigned", "true");
        for (Credential key : keys.encryption()) {
            Xml descriptor = addKey(role, "encryption", key);
            AssertionCipher.PREFERRED.forEach(
                    uri -> descriptor.add(Ns.MD, "EncryptionMethod").set("Algorithm", uri));
        }
        keys.signing().forEach(key -> addKey(role, "signing", key));
        role.add(Ns.MD, "NameIDFormat", PlainProfile.PERSISTENT);
        role.add(Ns.MD, "AssertionConsumerService")
                .set("Binding", Binding.POST.uri())
                .set("Location", endpoints.consumer())
                .set("index", "0")
                .set("isDefault", "true");
        return signed(entity);
    }

    private byte[] withIdpRole(Xml entity) {
        Xml role = role(entity, "IDPSSODescriptor").set("WantAuthnRequestsSigned", "true");
        keys.signing().forEach(key -> addKey(role, "signing", key));
        role.add(Ns.MD, "NameIDFormat", PlainProfile.PERSISTENT);
        for (Binding binding : Binding.values()) {
            role.add(Ns.MD, "SingleSignOnService").set("Binding", binding.uri()).set("Location", endpoints.sso());
        }
        return signed(entity);
    }

    private Xml entity(String entityId) {
        return Xml.root(Ns.MD, "EntityDescriptor")
                .declare(Ns.DS)
                .set("ID", Crypto.randomXmlId())
                .set("entityID", entityId)
                .set("validUntil", clock.instant().plus(VALIDITY));
    }

    private static Xml role(Xml entity, String name) {
        return entity.add(Ns.MD, name).set("protocolSupportEnumeration", Ns.SAMLP.uri());
    }

    private static Xml addKey(Xml role, String use, Credential key) {
        Xml descriptor = role.add(Ns.MD, "KeyDescriptor").set("use", use);
        descriptor
                .add(Ns.DS, "KeyInfo")
                .add(Ns.DS, "X509Data")
                .add(Ns.DS, "X509Certificate", Certificates.base64(key.certificate()));
        return descriptor;
    }

    private byte[] signed(Xml entity) {
        XmlSignatures.sign(entity, Signer.choose(keys.signer(), List.of(SignatureAlgorithm.values())));
        return entity.bytes();
    }
}
