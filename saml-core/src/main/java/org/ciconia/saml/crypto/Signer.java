package org.ciconia.saml.crypto;

import java.util.List;

/** One of our keys, with the algorithm that a party accepts from it. */
public record Signer(Credential credential, SignatureAlgorithm algorithm) {
    public static Signer choose(Credential credential, List<SignatureAlgorithm> accepted) {
        return accepted.stream()
                .filter(algorithm -> algorithm.fits(credential.key()))
                .findFirst()
                .map(algorithm -> new Signer(credential, algorithm))
                .orElseThrow(() -> new IllegalArgumentException("none of " + accepted + " works with our "
                        + credential.key().getAlgorithm() + " signing key"));
    }

    public byte[] sign(byte[] content) {
        return algorithm.sign(content, credential.key());
    }
}
