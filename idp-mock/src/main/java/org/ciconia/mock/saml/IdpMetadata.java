package org.ciconia.mock.saml;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.saml.metadata.Endpoints;
import org.opensaml.saml.common.xml.SAMLConstants;
import org.opensaml.saml.ext.saml2alg.SigningMethod;
import org.opensaml.saml.ext.saml2mdattr.EntityAttributes;
import org.opensaml.saml.saml2.metadata.EntityDescriptor;
import org.opensaml.saml.saml2.metadata.Extensions;
import org.opensaml.saml.saml2.metadata.IDPSSODescriptor;
import org.opensaml.saml.saml2.metadata.KeyDescriptor;
import org.opensaml.saml.saml2.metadata.NameIDFormat;
import org.opensaml.saml.saml2.metadata.SingleSignOnService;
import org.opensaml.security.credential.UsageType;

/** Writes one IdP's signed metadata. */
public record IdpMetadata(Endpoints endpoints, Keys keys, Clock clock) {
    private static final Duration CACHE_DURATION = Duration.ofHours(1);

    /** The metadata says that this is a test IdP, so that a real node does not trust it by accident. */
    private static final Claim TEST_IDP =
            new Claim("http://macedir.org/entity-category", null, List.of("urn:ciconia:entity-category:test-idp"));

    /** With the signing methods, this tells a node that it may sign on a curve. */
    private static final Claim SOFTWARE = new Claim(
            "http://eidas.europa.eu/entity-attributes/application-identifier", null, List.of("Ciconia:idp-mock:0.1"));

    public byte[] document() {
        KeyRing ring = keys.current();
        EntityAttributes attributes = OpenSaml.build(EntityAttributes.class, EntityAttributes.DEFAULT_ELEMENT_NAME);
        attributes.getAttributes().add(OpenSaml.attribute(TEST_IDP));
        attributes.getAttributes().add(OpenSaml.attribute(SOFTWARE));
        Extensions extensions = OpenSaml.build(Extensions.class, Extensions.DEFAULT_ELEMENT_NAME);
        extensions.getUnknownXMLObjects().add(attributes);
        for (SignatureAlgorithm algorithm : SignatureAlgorithm.ORDINARY) {
            SigningMethod method = OpenSaml.build(SigningMethod.class, SigningMethod.DEFAULT_ELEMENT_NAME);
            method.setAlgorithm(algorithm.uri());
            extensions.getUnknownXMLObjects().add(method);
        }
        EntityDescriptor entity = OpenSaml.build(EntityDescriptor.class, EntityDescriptor.DEFAULT_ELEMENT_NAME);
        entity.setID(Crypto.randomXmlId());
        entity.setEntityID(endpoints.idpEntityId());
        entity.setCacheDuration(CACHE_DURATION);
        entity.setExtensions(extensions);
        entity.getRoleDescriptors().add(role(ring));
        OpenSaml.sign(entity, ring.metadataSigner());
        return OpenSaml.bytes(entity);
    }

    private IDPSSODescriptor role(KeyRing ring) {
        IDPSSODescriptor role = OpenSaml.build(IDPSSODescriptor.class, IDPSSODescriptor.DEFAULT_ELEMENT_NAME);
        role.addSupportedProtocol(SAMLConstants.SAML20P_NS);
        role.setWantAuthnRequestsSigned(true);
        for (Credential key : ring.signing()) {
            KeyDescriptor descriptor = OpenSaml.build(KeyDescriptor.class, KeyDescriptor.DEFAULT_ELEMENT_NAME);
            descriptor.setUse(UsageType.SIGNING);
            descriptor.setKeyInfo(OpenSaml.keyInfo(List.of(key.certificate())));
            role.getKeyDescriptors().add(descriptor);
        }
        for (String uri : Demands.NAME_ID_FORMATS) {
            NameIDFormat format = OpenSaml.build(NameIDFormat.class, NameIDFormat.DEFAULT_ELEMENT_NAME);
            format.setURI(uri);
            role.getNameIDFormats().add(format);
        }
        for (String binding : List.of(SAMLConstants.SAML2_POST_BINDING_URI, SAMLConstants.SAML2_REDIRECT_BINDING_URI)) {
            SingleSignOnService service =
                    OpenSaml.build(SingleSignOnService.class, SingleSignOnService.DEFAULT_ELEMENT_NAME);
            service.setBinding(binding);
            service.setLocation(endpoints.sso());
            role.getSingleSignOnServices().add(service);
        }
        return role;
    }
}
