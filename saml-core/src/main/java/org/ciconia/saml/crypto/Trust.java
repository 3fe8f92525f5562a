package org.ciconia.saml.crypto;

import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Predicate;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;

/** The keys and algorithms that one party is registered to sign with. A key inside a message counts for nothing. */
public record Trust(List<X509Certificate> certificates, List<SignatureAlgorithm> algorithms) {
    public SignatureAlgorithm allowed(String uri) {
        return algorithms.stream()
                .filter(algorithm -> algorithm.uri().equals(uri))
                .findFirst()
                .orElseThrow(() -> new Refusal(Problem.ALGORITHM_NOT_ALLOWED, "one of " + algorithms, uri));
    }

    public void requireSignedByOne(SignatureAlgorithm algorithm, Predicate<PublicKey> verifies) {
        if (certificates.stream()
                .map(X509Certificate::getPublicKey)
                .filter(algorithm::fits)
                .noneMatch(verifies)) {
            throw new Refusal(
                    Problem.SIGNATURE_INVALID,
                    "a signature by one of " + certificates.size() + " registered keys",
                    "another key's, or content changed after signing");
        }
    }
}
