package org.ciconia.saml.aggregate;

import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.PublicKey;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.xml.security.algorithms.JCEMapper;
import org.apache.xml.security.exceptions.XMLSecurityException;
import org.apache.xml.security.signature.SignedInfo;
import org.apache.xml.security.signature.XMLSignature;
import org.apache.xml.security.transforms.params.InclusiveNamespaces;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/** The signature of a root whose content was digested as it passed, and is no longer there. */
final class StreamedSignature {
    private StreamedSignature() {}

    /** What digests the root as its signature asks. Empty if that is unclear, and {@link #verify} then says why. */
    static Optional<Canonicaliser> digesterFor(Xml root) {
        Xml.start();
        try {
            Xml reference = signedInfoOf(root).require(Ns.DS, "Reference");
            String algorithm = JCEMapper.translateURItoJCEID(
                    reference.require(Ns.DS, "DigestMethod").requireAttribute("Algorithm"));
            return Optional.of(new Canonicaliser(
                    MessageDigest.getInstance(String.valueOf(algorithm)),
                    inclusivePrefixes(reference.require(Ns.DS, "Transforms").children()),
                    reference.dom().getAttribute("URI").isEmpty()));
        } catch (Refusal | NoSuchAlgorithmException e) {
            return Optional.empty();
        }
    }

    static void verify(Xml root, byte[] digest, Trust trust) {
        requireAllowedShape(root, trust);
        SignatureAlgorithm algorithm = trust.allowed(
                signedInfoOf(root).require(Ns.DS, "SignatureMethod").requireAttribute("Algorithm"));
        trust.requireSignedByOne(algorithm, key -> signs(root.require(Ns.DS, "Signature"), digest, algorithm, key));
    }

    /** Applies the rules for any signature. With no key given, they stop before the step that needs the content. */
    private static void requireAllowedShape(Xml root, Trust trust) {
        try {
            XmlSignatures.verify(root, new Trust(List.of(), trust.algorithms()));
        } catch (Refusal refusal) {
            if (refusal.error() != ErrorCode.SIGNATURE_INVALID) {
                throw refusal;
            }
        }
    }

    private static boolean signs(Xml element, byte[] digest, SignatureAlgorithm algorithm, PublicKey key) {
        try {
            XMLSignature signature = new XMLSignature(element.dom(), "", true);
            SignedInfo signed = signature.getSignedInfo();
            return digest.length > 0
                    && MessageDigest.isEqual(signed.item(0).getDigestValue(), digest)
                    && algorithm.verifies(signed.getCanonicalizedOctetStream(), signature.getSignatureValue(), key);
        } catch (XMLSecurityException | IOException | RuntimeException e) {
            // Santuario reports bad base64 and odd structure with unchecked exceptions.
            return false;
        }
    }

    private static Xml signedInfoOf(Xml root) {
        return root.require(Ns.DS, "Signature").require(Ns.DS, "SignedInfo");
    }

    /** With no transform after the enveloped one, canonicalisation is inclusive. */
    private static Predicate<String> inclusivePrefixes(List<Xml> transforms) {
        if (transforms.size() < 2) {
            return prefix -> true;
        }
        Set<String> listed = transforms.get(1).children().stream()
                .filter(child -> child.name().equals("InclusiveNamespaces")
                        && InclusiveNamespaces.ExclusiveCanonicalizationNamespace.equals(
                                child.dom().getNamespaceURI()))
                .flatMap(child -> child.attribute("PrefixList").stream())
                .flatMap(list -> Stream.of(list.split("\\s+")))
                .filter(prefix -> !prefix.isEmpty())
                .map(prefix -> prefix.equals("#default") ? "" : prefix)
                .collect(Collectors.toSet());
        return listed::contains;
    }
}
