package org.ciconia.wallet.inspect;

import java.security.cert.X509Certificate;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.oidc.metadata.JsonDocument;
import org.ciconia.wallet.metadata.SchemeDocument;
import org.ciconia.wallet.party.PidIssuer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the operator has given to hold a message against.
 *
 * @param vcts empty if any type will do
 * @param country absent if any will do
 */
public record TrustedIssuers(
        List<PidIssuer> issuers,
        List<String> vcts,
        @Nullable String country) {
    public static TrustedIssuers ofAnchors(List<X509Certificate> anchors) {
        return new TrustedIssuers(
                Stream.of(anchors)
                        .filter(given -> !given.isEmpty())
                        .map(given -> new PidIssuer("the given anchors", given, null, null, null))
                        .toList(),
                List.of(),
                null);
    }

    /** @param json a scheme's document, or a registered scheme as the API shows it, which has its country too */
    public static TrustedIssuers ofScheme(JsonDocument json) {
        SchemeDocument scheme = new SchemeDocument(
                json.root().path("metadata") instanceof ObjectNode registered ? new JsonDocument(registered) : json);
        return new TrustedIssuers(
                scheme.issuers(), scheme.vcts(), json.text("country").orElse(null));
    }
}
