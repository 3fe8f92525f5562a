package org.ciconia.identity.revocation;

import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/**
 * A certificate in a verified chain, and the issuer who can revoke it.
 *
 * @param anchor the operator trusts it directly, so it stands until its issuer says otherwise
 */
public record Link(X509Certificate certificate, X509Certificate issuer, boolean anchor) {

    /**
     * @param path verified, from a signer to an anchor
     * @param presented the signer's certificate in the document. An anchor may be an earlier one for the same key.
     * @param others may hold the anchor's own issuer: a service list makes anchors of signers, which a root can revoke
     */
    public static List<Link> along(
            List<X509Certificate> path, X509Certificate presented, List<X509Certificate> others) {
        X509Certificate anchor = path.get(path.size() - 1);
        return Stream.concat(
                        IntStream.range(1, path.size()).mapToObj(i -> new Link(path.get(i - 1), path.get(i), false)),
                        others.stream()
                                .filter(other -> !other.getPublicKey().equals(anchor.getPublicKey()))
                                .filter(other -> isIssuedBy(anchor, other))
                                .limit(1)
                                .flatMap(issuer -> Stream.of(anchor, presented)
                                        .distinct()
                                        .filter(one -> one.getPublicKey().equals(anchor.getPublicKey())
                                                && isIssuedBy(one, issuer))
                                        .map(one -> new Link(one, issuer, true))))
                .toList();
    }

    /**
     * @param trouble why there may be no current status
     * @return when the last status ends, if the certificate needs one
     */
    public Optional<Instant> requireUnrevoked(List<Status> statuses, String trouble, Instant now) {
        if (statuses.stream().anyMatch(Status::revoked)) {
            throw new Refusal(
                    ErrorCode.METADATA_NOT_TRUSTED,
                    "a certificate that is not revoked",
                    nameOf(certificate) + ", which is");
        }
        if (anchor || !Pointers.of(certificate).any()) {
            return Optional.empty();
        }
        Optional<Instant> end = statuses.stream().map(Status::ends).max(Comparator.naturalOrder());
        if (end.filter(now::isBefore).isEmpty()) {
            throw new Refusal(
                    ErrorCode.METADATA_NOT_TRUSTED,
                    "a current revocation list or OCSP answer from " + nameOf(issuer),
                    end.map(past -> "one that ended at " + past).orElse("none") + trouble);
        }
        return end;
    }

    static boolean isIssuedBy(X509Certificate certificate, X509Certificate issuer) {
        if (!certificate.getIssuerX500Principal().equals(issuer.getSubjectX500Principal())) {
            return false;
        }
        try {
            certificate.verify(issuer.getPublicKey());
            return true;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    static String nameOf(X509Certificate certificate) {
        return certificate.getSubjectX500Principal().getName();
    }
}
