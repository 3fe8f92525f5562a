package org.ciconia.identity.revocation;

import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.operator.DefaultDigestAlgorithmIdentifierFinder;
import org.ciconia.identity.problem.InvalidInput;

/** A revocation list or an OCSP answer counts only if its signature uses SHA-2 or better. */
final class Digests {
    private Digests() {}

    static void requireStrong(AlgorithmIdentifier signature) {
        AlgorithmIdentifier digest = new DefaultDigestAlgorithmIdentifierFinder().find(signature);
        if (digest == null || !digest.getAlgorithm().on(NISTObjectIdentifiers.hashAlgs)) {
            throw new InvalidInput("its signature is not over SHA-2");
        }
    }
}
