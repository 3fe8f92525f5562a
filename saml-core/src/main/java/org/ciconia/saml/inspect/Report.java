package org.ciconia.saml.inspect;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.problem.Finding;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.profile.Status;
import org.jspecify.annotations.Nullable;

/** What a document says, and what is wrong with it. These records are the JSON of {@code ciconia inspect}. */
public sealed interface Report {
    String kind();

    List<Finding> findings();

    record Certificate(String sha256, String subject, String key, Instant notAfter) {
        public static Certificate of(X509Certificate certificate) {
            return new Certificate(
                    Certificates.fingerprint(certificate),
                    certificate.getSubjectX500Principal().getName(),
                    Certificates.keyOf(certificate),
                    certificate.getNotAfter().toInstant());
        }
    }

    /**
     * @param trusted whether it verifies against something that the user supplied
     * @param against in words
     */
    record Signature(
            String algorithm,
            boolean verifies,
            boolean trusted,
            String against,
            @Nullable Certificate certificate) {}

    /**
     * @param values as written
     * @param readAs as Ciconia reads them, if that differs
     */
    record Value(String name, boolean required, @Nullable String status, List<String> values, List<String> readAs) {
        static Value of(SpRole.Requested requested) {
            return new Value(requested.name(), requested.required(), null, requested.values(), List.of());
        }
    }

    /** @param level the lowest that is accepted: a name, or the URI of a level that has none */
    record Request(
            String kind,
            String profile,
            @Nullable String id,
            @Nullable String issuer,
            @Nullable String destination,
            @Nullable Instant issued,
            @Nullable String consumerUrl,
            @Nullable String relayState,
            @Nullable String level,
            @Nullable String comparison,
            List<String> contexts,
            Provider service,
            @Nullable String citizenCountry,
            List<Value> attributes,
            @Nullable Signature signature,
            List<Finding> findings)
            implements Report {}

    record Provider(
            @Nullable String name,
            @Nullable String id,
            @Nullable String country,
            @Nullable String spType,
            @Nullable String requesterId) {}

    /** A response, or an assertion by itself. */
    record Answer(
            String kind,
            String profile,
            @Nullable String id,
            @Nullable String issuer,
            @Nullable String destination,
            @Nullable Instant issued,
            @Nullable String inResponseTo,
            @Nullable Status status,
            @Nullable String level,
            @Nullable Assertion assertion,
            List<Value> attributes,
            @Nullable Encryption encryption,
            @Nullable Signature signature,
            List<Finding> findings)
            implements Report {}

    record Assertion(
            @Nullable String nameId,
            @Nullable String nameIdFormat,
            @Nullable String context,
            List<String> audience,
            @Nullable Instant notBefore,
            @Nullable Instant notOnOrAfter,
            @Nullable Signature signature) {}

    record Encryption(List<String> algorithms, List<Certificate> recipients, boolean decrypted) {}

    record Metadata(
            String kind, List<Described> entities, @Nullable Signature signature, List<Finding> findings)
            implements Report {}

    record Described(
            String entityId,
            @Nullable Instant validUntil,
            @Nullable String nodeCountry,
            List<String> levels,
            List<String> protocolVersions,
            @Nullable Idp idp,
            @Nullable Sp sp) {}

    record Idp(
            List<Certificate> signingCertificates,
            Sso sso,
            List<IdpRole.Endpoint> endpoints,
            List<String> attributes) {}

    record Sso(@Nullable String redirect, @Nullable String post) {}

    record Sp(
            List<Certificate> signingCertificates,
            List<Certificate> encryptionCertificates,
            List<String> consumers,
            @Nullable String spType,
            List<Value> attributes) {}

    record Listing(
            String kind,
            Instant issued,
            @Nullable Instant nextUpdate,
            List<Territory> territories,
            @Nullable Signature signature,
            List<Finding> findings)
            implements Report {}

    record Territory(String code, List<String> locations, List<Certificate> certificates) {}

    record Unreadable(String kind, List<Finding> findings) implements Report {}
}
