package org.ciconia.wallet.party;

import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.jspecify.annotations.Nullable;

/**
 * Someone whose person identification data (PID) a scheme trusts.
 *
 * @param id the operator's lasting name for it, which goes into citizens' identifiers
 * @param anchors the authorities, to one of which its certificates must lead
 * @param signerName the subject of its certificates, where several issuers share an anchor; absent for any subject
 * @param statusSignerName another subject that may sign its status lists, and no PID
 * @param identifyingClaim names a citizen for good; absent if its PIDs have no such claim
 */
public record PidIssuer(
        String id,
        List<X509Certificate> anchors,
        @Nullable String signerName,
        @Nullable String statusSignerName,
        @Nullable String identifyingClaim) {
    /** Whether a certificate's subject suits it. This says nothing of the certificate's path to an anchor. */
    public boolean signsAs(X500Principal subject) {
        return signerName == null || SignerName.parse(signerName).matches(subject);
    }

    /** Once the operator has named any signer, no other may say which PIDs are revoked. */
    public boolean signsStatusAs(X500Principal subject) {
        return statusSigners().isEmpty()
                || statusSigners().stream().map(SignerName::parse).anyMatch(name -> name.matches(subject));
    }

    /** The subjects that are named for its status lists. */
    public List<String> statusSigners() {
        return Stream.of(signerName, statusSignerName).filter(Objects::nonNull).toList();
    }
}
