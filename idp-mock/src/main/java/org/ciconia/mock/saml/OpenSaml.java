package org.ciconia.mock.saml;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import net.shibboleth.utilities.java.support.component.ComponentInitializationException;
import net.shibboleth.utilities.java.support.xml.BasicParserPool;
import net.shibboleth.utilities.java.support.xml.ElementSupport;
import org.apache.xml.security.utils.XMLUtils;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Limits;
import org.opensaml.core.config.InitializationException;
import org.opensaml.core.xml.XMLObject;
import org.opensaml.core.xml.config.XMLConfigurationException;
import org.opensaml.core.xml.config.XMLConfigurator;
import org.opensaml.core.xml.config.XMLObjectProviderRegistrySupport;
import org.opensaml.core.xml.io.MarshallingException;
import org.opensaml.core.xml.io.UnmarshallingException;
import org.opensaml.core.xml.schema.XSAny;
import org.opensaml.core.xml.schema.impl.XSAnyBuilder;
import org.opensaml.core.xml.util.XMLObjectSupport;
import org.opensaml.saml.common.SignableSAMLObject;
import org.opensaml.saml.saml2.core.Attribute;
import org.opensaml.saml.saml2.core.AttributeValue;
import org.opensaml.saml.saml2.core.Issuer;
import org.opensaml.saml.saml2.core.NameIDType;
import org.opensaml.security.x509.BasicX509Credential;
import org.opensaml.xmlsec.config.GlobalAlgorithmRegistryInitializer;
import org.opensaml.xmlsec.signature.KeyInfo;
import org.opensaml.xmlsec.signature.Signature;
import org.opensaml.xmlsec.signature.X509Data;
import org.opensaml.xmlsec.signature.support.SignatureConstants;
import org.opensaml.xmlsec.signature.support.SignatureException;
import org.opensaml.xmlsec.signature.support.Signer;
import org.w3c.dom.Element;

/** Starts OpenSAML, and turns its objects into XML. */
final class OpenSaml {
    /** Loading only these, and no SAML 1, SOAP or WS-*, shortens the start. */
    private static final List<String> VOCABULARIES = List.of(
            "default",
            "schema",
            "signature",
            "encryption",
            "saml2-assertion",
            "saml2-protocol",
            "saml2-metadata",
            "saml2-metadata-algorithm",
            "saml2-metadata-attr");

    private static final int PARSERS = 50;

    static {
        // Santuario otherwise wraps base64 with carriage returns, which several products cannot read.
        System.setProperty("org.apache.xml.security.ignoreLineBreaks", "true");
        Crypto.start();
        try {
            XMLConfigurator configurator = new XMLConfigurator();
            for (String vocabulary : VOCABULARIES) {
                try (InputStream in = XMLConfigurator.class.getResourceAsStream("/" + vocabulary + "-config.xml")) {
                    configurator.load(in);
                }
            }
            XMLObjectProviderRegistrySupport.setParserPool(parsers(Limits.DEFAULT.xmlDepth()));
            new GlobalAlgorithmRegistryInitializer().init();
        } catch (XMLConfigurationException | InitializationException | IOException e) {
            throw new IllegalStateException("Cannot start OpenSAML", e);
        }
    }

    private OpenSaml() {}

    /** They refuse a DOCTYPE. They keep comments, so that one inside a value can be refused too. */
    static BasicParserPool parsers(int deepest) {
        BasicParserPool pool = new BasicParserPool();
        Map<String, Boolean> features = new HashMap<>(pool.getBuilderFeatures());
        // A reused parser would otherwise keep every name that any sender ever made up.
        features.put("jdk.xml.resetSymbolTable", true);
        features.put("http://apache.org/xml/features/dom/defer-node-expansion", false);
        pool.setBuilderFeatures(features);
        pool.setBuilderAttributes(Map.of("jdk.xml.maxElementDepth", String.valueOf(deepest)));
        pool.setIgnoreComments(false);
        pool.setMaxPoolSize(PARSERS);
        try {
            pool.initialize();
        } catch (ComponentInitializationException e) {
            throw new IllegalStateException(e);
        }
        return pool;
    }

    static <T extends XMLObject> T build(Class<T> type, QName name) {
        return type.cast(XMLObjectSupport.buildXMLObject(name));
    }

    static Issuer issuer(String entityId) {
        Issuer issuer = build(Issuer.class, Issuer.DEFAULT_ELEMENT_NAME);
        issuer.setFormat(NameIDType.ENTITY);
        issuer.setValue(entityId);
        return issuer;
    }

    static Attribute attribute(Claim claim) {
        Attribute attribute = build(Attribute.class, Attribute.DEFAULT_ELEMENT_NAME);
        attribute.setName(claim.name());
        attribute.setNameFormat(Attribute.URI_REFERENCE);
        attribute.setFriendlyName(claim.friendlyName());
        for (String text : claim.values()) {
            XSAny value = new XSAnyBuilder().buildObject(AttributeValue.DEFAULT_ELEMENT_NAME);
            value.setTextContent(text);
            attribute.getAttributeValues().add(value);
        }
        return attribute;
    }

    static KeyInfo keyInfo(List<X509Certificate> chain) {
        KeyInfo info = build(KeyInfo.class, KeyInfo.DEFAULT_ELEMENT_NAME);
        info.getX509Datas().add(x509Data(chain));
        return info;
    }

    static X509Data x509Data(List<X509Certificate> chain) {
        X509Data data = build(X509Data.class, X509Data.DEFAULT_ELEMENT_NAME);
        for (X509Certificate certificate : chain) {
            var element = build(
                    org.opensaml.xmlsec.signature.X509Certificate.class,
                    org.opensaml.xmlsec.signature.X509Certificate.DEFAULT_ELEMENT_NAME);
            element.setValue(Certificates.base64(certificate));
            data.getX509Certificates().add(element);
        }
        return data;
    }

    /** Nothing in the object may change afterwards. */
    static void sign(SignableSAMLObject object, org.ciconia.identity.crypto.SignatureAlgorithm.Signer ours) {
        Credential key = ours.credential();
        Signature signature = build(Signature.class, Signature.DEFAULT_ELEMENT_NAME);
        signature.setSigningCredential(new BasicX509Credential(key.certificate(), key.key()));
        signature.setSignatureAlgorithm(ours.algorithm().uri());
        signature.setCanonicalizationAlgorithm(SignatureConstants.ALGO_ID_C14N_EXCL_OMIT_COMMENTS);
        signature.setKeyInfo(keyInfo(key.chain()));
        object.setSignature(signature);
        marshal(object);
        try {
            Signer.signObject(signature);
        } catch (SignatureException e) {
            throw new IllegalStateException("Cannot sign with " + key, e);
        }
    }

    static Element marshal(XMLObject object) {
        try {
            return XMLObjectSupport.marshall(object);
        } catch (MarshallingException e) {
            throw new IllegalStateException("Cannot write " + object.getElementQName(), e);
        }
    }

    static XMLObject unmarshal(Element element) throws UnmarshallingException {
        return requireNonNull(XMLObjectSupport.getUnmarshaller(element)).unmarshall(element);
    }

    static byte[] bytes(XMLObject object) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        XMLUtils.outputDOM(marshal(object), out);
        return out.toByteArray();
    }

    /** The element and all below it. */
    static List<Element> tree(Element root) {
        List<Element> found = new ArrayList<>(List.of(root));
        for (int i = 0; i < found.size(); i++) {
            found.addAll(ElementSupport.getChildElements(found.get(i)));
        }
        return found;
    }
}
