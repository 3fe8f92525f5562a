package org.ciconia.oidc.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.jwk.JWK;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.Protocol;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.oidc.metadata.JsonDocument;
import org.ciconia.oidc.metadata.KeySets;
import org.ciconia.oidc.metadata.OidcTrust;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Explains a JWT, a discovery document, a client's metadata or an authorization URL. It contacts nobody, and what it reads is not
 * for logging in with.
 *
 * @param trusted the keys that a token should be signed with
 */
public record OidcInspector(List<JWK> trusted, Clock clock) {
    private static final Pattern TOKEN =
            Pattern.compile("(?:(?i:authorization:)?(?i:bearer))?(e[wy][\\w=-]*+\\.[\\w.=-]*+)");
    private static final Pattern REQUEST = Pattern.compile("https?://[^?]*+\\?(?!.*SAMLRe)(.*&)?client_id=.*");

    public static boolean recognises(byte[] input) {
        String text = asPasted(input);
        return text.startsWith("{")
                || TOKEN.matcher(text).matches()
                || REQUEST.matcher(text).matches();
    }

    /** @param input what {@link #recognises} has accepted */
    public OidcReport inspect(byte[] input) {
        String text = asPasted(input);
        Matcher token = TOKEN.matcher(text);
        try {
            InvalidInput.unless(input.length <= JsonDocument.MOST_BYTES, "It is larger than 256 KiB");
            if (token.matches()) {
                return new TokenReports(trusted, clock.instant()).of(token.group(1));
            }
            return text.startsWith("{")
                    ? explain(JsonDocument.parse(input))
                    : RequestReports.of(text.replace("&amp;", "&"));
        } catch (InvalidInput e) {
            return OidcReport.Unreadable.because(e.getMessage() + ".");
        }
    }

    /** A byte order mark and the zero bytes of UTF-16 go. So do the line breaks and quotes that mail and terminals add. */
    public static String asPasted(byte[] input) {
        return new String(input, 0, Math.min(input.length, JsonDocument.MOST_BYTES), UTF_8)
                .replaceAll("[\\s\"'\\x00\\uFEFF\\uFFFD]", "");
    }

    private OidcReport explain(JsonDocument json) {
        if (json.has("id_token")) {
            return new TokenReports(trusted, clock.instant()).of(json.required("id_token"));
        }
        if (json.has("client_id") || json.has("redirect_uris")) {
            return client(json);
        }
        InvalidInput.unless(
                json.has("issuer"),
                "It is JSON, but no discovery document, no client's metadata, and no answer with an id_token");
        return discovery(json);
    }

    private static OidcReport client(JsonDocument json) {
        ObjectNode shown = json.root().deepCopy();
        Stream.of("client_secret", "registration_access_token")
                .filter(json::has)
                .forEach(name -> shown.put(name, Definition.HIDDEN));
        KeySets.PRIVATE.forEach(member ->
                shown.findParents(member).forEach(key -> ((ObjectNode) key).put(member, Definition.HIDDEN)));
        return new OidcReport.Client("client", first(json, "client_id"), shown, findings(json, Map.of("kind", "sp")));
    }

    /** A provider that takes only secrets is not at fault for it. */
    private static OidcReport discovery(JsonDocument json) {
        boolean takesKeys = json.shown("token_endpoint_auth_methods_supported").contains("private_key_jwt");
        return new OidcReport.Discovery(
                "discovery",
                first(json, "issuer"),
                json.shown("acr_values_supported").stream()
                        .flatMap(acr -> Level.ofUri(acr).stream())
                        .map(Level::key)
                        .distinct()
                        .toList(),
                json.root(),
                findings(json, Map.of("kind", "idp", "client-secret", takesKeys ? "" : Definition.HIDDEN)));
    }

    private static List<Finding> findings(JsonDocument json, Map<String, String> settings) {
        return OidcTrust.withoutNode()
                .examine(Definition.of(settings).with(Field.PROFILE, List.of(Protocol.OIDC.key())), json.bytes())
                .findings();
    }

    private static @Nullable String first(JsonDocument json, String member) {
        return json.shown(member).stream().findFirst().orElse(null);
    }
}
