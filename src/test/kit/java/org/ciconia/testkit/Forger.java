package org.ciconia.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.interfaces.ECKey;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import javax.xml.crypto.dsig.CanonicalizationMethod;
import javax.xml.crypto.dsig.DigestMethod;
import javax.xml.crypto.dsig.SignatureMethod;
import javax.xml.crypto.dsig.Transform;
import javax.xml.crypto.dsig.XMLSignatureFactory;
import javax.xml.crypto.dsig.dom.DOMSignContext;
import javax.xml.crypto.dsig.spec.C14NMethodParameterSpec;
import javax.xml.crypto.dsig.spec.TransformParameterSpec;
import org.ciconia.identity.crypto.Credential;
import org.w3c.dom.Element;

/** Signs and sends altered messages with a given key, by the JDK's XML signature code rather than the product's. */
public record Forger(PrivateKey key, String algorithm) {
    public static final String PSS = "http://www.w3.org/2007/05/xmldsig-more#sha256-rsa-MGF1";

    public Forger(Credential credential) {
        this(
                credential.key(),
                credential.key() instanceof ECKey ? SignatureMethod.ECDSA_SHA256 : SignatureMethod.RSA_SHA256);
    }

    public Forger using(String other) {
        return new Forger(key, other);
    }

    /** Signs the message, and sends it to the same place and by the same binding as the original. */
    public BrowserRequest resend(BrowserRequest original, Message message) throws Exception {
        return original.form() == null
                ? redirect(original, message.xml())
                : carrying(original, sign(message).xml());
    }

    public Message sign(Message message) throws Exception {
        Element root = unsigned(message).root();
        XMLSignatureFactory factory = XMLSignatureFactory.getInstance("DOM");
        List<Transform> transforms = List.of(
                factory.newTransform(Transform.ENVELOPED, (TransformParameterSpec) null),
                factory.newTransform(CanonicalizationMethod.EXCLUSIVE, (TransformParameterSpec) null));
        var reference = factory.newReference(
                "#" + root.getAttribute("ID"),
                factory.newDigestMethod(DigestMethod.SHA256, null),
                transforms,
                null,
                null);
        var info = factory.newSignedInfo(
                factory.newCanonicalizationMethod(CanonicalizationMethod.EXCLUSIVE, (C14NMethodParameterSpec) null),
                factory.newSignatureMethod(algorithm, null),
                List.of(reference));
        DOMSignContext context =
                new DOMSignContext(key, root, message.find("Issuer").getNextSibling());
        context.setIdAttributeNS(root, null, "ID");
        factory.newXMLSignature(info, null).sign(context);
        return message;
    }

    public BrowserRequest redirect(BrowserRequest original, String xml) throws Exception {
        return signedQuery(original, "SAMLRequest=" + deflated(xml) + "&SigAlg=" + URLEncoder.encode(algorithm, UTF_8));
    }

    public BrowserRequest signedQuery(BrowserRequest original, String query) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(algorithm.endsWith("sha1") ? "SHA1withRSA" : "SHA256withRSA");
        signature.initSign(key);
        signature.update(query.getBytes(UTF_8));
        return BrowserRequest.get(place(original) + "?" + query + "&Signature=" + escaped(signature.sign()));
    }

    /** The message as a browser would post it. */
    public static BrowserRequest posting(String url, Message message) {
        String field = message.root().getLocalName().endsWith("Response") ? "SAMLResponse" : "SAMLRequest";
        return new BrowserRequest(
                URI.create(url),
                List.of(Map.entry(
                        field, Base64.getEncoder().encodeToString(message.xml().getBytes(UTF_8)))));
    }

    /** Whether this key has signed the message's root. */
    public static boolean verifies(Message message, Credential signer) throws Exception {
        var context = new javax.xml.crypto.dsig.dom.DOMValidateContext(
                signer.certificate().getPublicKey(), message.find("Signature"));
        context.setIdAttributeNS(message.root(), null, "ID");
        return XMLSignatureFactory.getInstance("DOM")
                .unmarshalXMLSignature(context)
                .validate(context);
    }

    public static Message unsigned(Message message) {
        message.all("Signature").stream()
                .filter(found -> found.getParentNode() == message.root())
                .forEach(message.root()::removeChild);
        return message;
    }

    /** The same request with this XML in it, and no new signature. */
    public static BrowserRequest carrying(BrowserRequest original, String xml) throws IOException {
        if (original.form() == null) {
            return BrowserRequest.get(
                    original.url().toString().replaceFirst("SAMLRequest=[^&]*", "SAMLRequest=" + deflated(xml)));
        }
        String field = original.field("SAMLRequest").isPresent() ? "SAMLRequest" : "SAMLResponse";
        return original.with(field, Base64.getEncoder().encodeToString(xml.getBytes(UTF_8)));
    }

    public static String place(BrowserRequest request) {
        return request.url().toString().split("\\?")[0];
    }

    public static String deflated(String xml) throws IOException {
        try (InputStream in =
                new DeflaterInputStream(new ByteArrayInputStream(xml.getBytes(UTF_8)), new Deflater(9, true))) {
            return escaped(in.readAllBytes());
        }
    }

    private static String escaped(byte[] bytes) {
        return URLEncoder.encode(Base64.getEncoder().encodeToString(bytes), UTF_8);
    }
}
