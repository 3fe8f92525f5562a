package org.ciconia.oidc.inspect;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.problem.Finding;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a token or a document says, and what is wrong with it. These records are the JSON of {@code ciconia inspect}. */
public sealed interface OidcReport {
    String kind();

    List<Finding> findings();

    /** @param level a name, or the acr as it stands if that is no level that we know */
    record Token(
            String kind,
            @Nullable String issuer,
            @Nullable String subject,
            List<String> audience,
            @Nullable Instant issued,
            @Nullable Instant notBefore,
            @Nullable Instant expires,
            @Nullable Instant signedIn,
            @Nullable String level,
            JsonNode header,
            JsonNode claims,
            @Nullable Signature signature,
            List<Finding> findings)
            implements OidcReport {}

    /** @param against in words */
    record Signature(String algorithm, boolean verifies, boolean trusted, String against) {}

    record EncryptedToken(String kind, JsonNode header, List<Finding> findings) implements OidcReport {}

    record Discovery(
            String kind, @Nullable String issuer, List<String> levels, JsonNode metadata, List<Finding> findings)
            implements OidcReport {}

    /** @param metadata without its secrets */
    record Client(String kind, @Nullable String clientId, JsonNode metadata, List<Finding> findings)
            implements OidcReport {}

    /** @param level the lowest that its acr_values accept */
    record Request(
            String kind,
            @Nullable String clientId,
            String destination,
            @Nullable String level,
            Map<String, String> parameters,
            List<Finding> findings)
            implements OidcReport {}

    record Unreadable(String kind, List<Finding> findings) implements OidcReport {
        static Unreadable because(String message) {
            return new Unreadable("unreadable", List.of(Finding.error("oidc-unreadable", message)));
        }
    }
}
