package org.ciconia.saml.crypto;

import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.xml.security.algorithms.MessageDigestAlgorithm;
import org.apache.xml.security.exceptions.XMLSecurityException;
import org.apache.xml.security.keys.content.X509Data;
import org.apache.xml.security.signature.XMLSignature;
import org.apache.xml.security.transforms.Transforms;
import org.ciconia.identity.crypto.Brainpool;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Enveloped signatures, in the one shape that SAML allows: a direct child that covers exactly its parent. */
public final class XmlSignatures {
    private static final String ENVELOPED = Transforms.TRANSFORM_ENVELOPED_SIGNATURE;
    private static final String EXCLUSIVE = Transforms.TRANSFORM_C14N_EXCL_OMIT_COMMENTS;
    private static final Set<String> CANONICALISATIONS =
            Set.of(EXCLUSIVE, Transforms.TRANSFORM_C14N_EXCL_WITH_COMMENTS);
    private static final List<String> WITH_SHA1 = Stream.concat(
                    CipherSuite.DIGESTS.stream(), Stream.of(MessageDigestAlgorithm.ALGO_ID_DIGEST_SHA1))
            .toList();

    private XmlSignatures() {}

    /** Signs the element, placing the signature after its Issuer, or first if it has none. */
    public static void sign(Xml element, Signer signer) {
        Element dom = element.dom();
        Node next = element.child(Ns.SAML, "Issuer").isPresent()
                ? dom.getFirstChild().getNextSibling()
                : dom.getFirstChild();
        try {
            dom.setIdAttributeNS(null, "ID", true);
            XMLSignature signature = new XMLSignature(
                    dom.getOwnerDocument(),
                    "",
                    signer.algorithm().uri(),
                    EXCLUSIVE,
                    signer.credential().token());
            dom.insertBefore(signature.getElement(), next);
            Transforms transforms = new Transforms(dom.getOwnerDocument());
            transforms.addTransform(ENVELOPED);
            transforms.addTransform(EXCLUSIVE);
            signature.addDocument(
                    "#" + element.requireAttribute("ID"), transforms, MessageDigestAlgorithm.ALGO_ID_DIGEST_SHA256);
            X509Data certificates = new X509Data(dom.getOwnerDocument());
            for (X509Certificate certificate : signer.credential().chain()) {
                certificates.addCertificate(certificate);
            }
            signature.getKeyInfo().add(certificates);
            signature.sign(signer.credential().key());
        } catch (XMLSecurityException e) {
            throw new IllegalStateException("Cannot sign " + element.name(), e);
        }
    }

    public static boolean isSigned(Xml element) {
        return !element.children(Ns.DS, "Signature").isEmpty();
    }

    public static void verify(Xml element, Trust trust) {
        Xml signature = onlySignatureOf(element);
        Xml signedInfo = signature.require(Ns.DS, "SignedInfo");
        Xml reference = onlyReferenceTo(element, signedInfo);
        requireOneOf(CANONICALISATIONS, signedInfo.require(Ns.DS, "CanonicalizationMethod"));
        requireOneOf(
                trust.algorithms().contains(SignatureAlgorithm.RSA_SHA1) ? WITH_SHA1 : CipherSuite.DIGESTS,
                reference.require(Ns.DS, "DigestMethod"));
        requireHarmlessTransforms(reference);
        SignatureAlgorithm algorithm =
                trust.allowed(signedInfo.require(Ns.DS, "SignatureMethod").requireAttribute("Algorithm"));

        // Only this element is made addressable, so the reference cannot resolve to any other.
        if (element.attribute("ID").isPresent()) {
            element.dom().setIdAttributeNS(null, "ID", true);
        }
        trust.requireSignedByOne(algorithm, key -> verifies(signature, key));
    }

    /** The certificates that a signature brings along. They prove nothing by themselves. */
    public static List<X509Certificate> certificatesIn(Xml element) {
        return element.inside(Ns.DS, "Signature", Ns.DS, "KeyInfo").stream()
                .flatMap(info -> certificatesInKeyInfo(info).stream())
                .toList();
    }

    private static Xml onlySignatureOf(Xml element) {
        List<Xml> signatures = element.children(Ns.DS, "Signature");
        if (signatures.isEmpty()) {
            throw new Refusal(ErrorCode.SIGNATURE_MISSING, "a signature on the " + element.name(), null);
        }
        if (signatures.size() > 1
                || !signatures.get(0).children(Ns.DS, "Object").isEmpty()) {
            throw new Refusal(ErrorCode.SIGNATURE_MISPLACED, "one signature with no Object", "more");
        }
        return signatures.get(0);
    }

    private static Xml onlyReferenceTo(Xml element, Xml signedInfo) {
        List<Xml> references = signedInfo.children(Ns.DS, "Reference");
        List<String> targets =
                references.stream().map(r -> r.dom().getAttribute("URI")).toList();
        String itself = "#" + element.attribute("ID").orElse("");
        // Metadata may be signed as a whole document. SAML forbids that in messages.
        boolean wholeDocument = targets.equals(List.of(""))
                && element.dom().getParentNode() instanceof Document
                && !element.dom().hasAttribute("IssueInstant");
        if (!wholeDocument && !targets.equals(List.of(itself))) {
            throw new Refusal(ErrorCode.SIGNATURE_MISPLACED, "a signature over " + itself, targets);
        }
        return references.get(0);
    }

    private static void requireHarmlessTransforms(Xml reference) {
        List<Xml> transforms = reference.require(Ns.DS, "Transforms").children();
        if (transforms.isEmpty() || transforms.size() > 2) {
            throw new Refusal(ErrorCode.ALGORITHM_NOT_ALLOWED, "one or two transforms", transforms.size());
        }
        requireOneOf(Set.of(ENVELOPED), transforms.get(0));
        if (transforms.size() == 2) {
            requireOneOf(CANONICALISATIONS, transforms.get(1));
        }
    }

    static void requireOneOf(Collection<String> allowed, Xml method) {
        String algorithm = method.requireAttribute("Algorithm");
        if (!allowed.contains(algorithm)) {
            throw new Refusal(ErrorCode.ALGORITHM_NOT_ALLOWED, method.name() + " to be one of " + allowed, algorithm);
        }
    }

    private static boolean verifies(Xml signature, PublicKey key) {
        try {
            return new XMLSignature(signature.dom(), "", true, Brainpool.verifierOf(key)).checkSignatureValue(key);
        } catch (XMLSecurityException | RuntimeException e) {
            // Santuario reports bad base64 and odd structure with unchecked exceptions.
            return false;
        }
    }

    public static List<X509Certificate> certificatesInKeyInfo(Xml keyInfo) {
        try {
            return keyInfo.inside(Ns.DS, "X509Data", Ns.DS, "X509Certificate").stream()
                    .map(Xml::text)
                    // Real service lists have empty ones, for a node whose certificate is not known yet.
                    .filter(text -> !text.isEmpty())
                    .map(text -> Certificates.decode(Base64.getMimeDecoder().decode(text)))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new Refusal(ErrorCode.METADATA_INVALID, "a certificate in X509Certificate", "something else");
        }
    }
}
