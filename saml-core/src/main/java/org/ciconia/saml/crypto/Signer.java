package org.ciconia.saml.crypto;

import java.util.List;

/** One of our keys, with the algorithm that a party accepts from it. */
public record Signer(Credential credential, SignatureAlgorithm algorithm) {
    /** The first of our keys for which the party accepts an algorithm. */
    public static Signer choose(List<Credential> ours, List<SignatureAlgorithm> accepted) {
        return ours.stream()
                .flatMap(key -> accepted.stream()
                        .filter(algorithm -> algorithm.fits(key.key()))
                        .map(algorithm -> new Signer(key, algorithm)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "none of " + accepted + " works with a signing key of ours that is long enough"));
    }

    public byte[] sign(byte[] content) {
        return algorithm.sign(content, credential);
    }
}
