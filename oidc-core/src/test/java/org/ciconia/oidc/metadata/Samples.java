package org.ciconia.oidc.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JWSAlgorithm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.SecretSettings;
import tools.jackson.databind.node.ObjectNode;

/** Sound metadata, and a node to judge it. A change is JSON members with single quotes, and null takes one out. */
final class Samples {
    static final String SECRET = "an invented secret of some length";
    static final OidcTrust TRUST = new OidcTrust(
            new OidcTrust.Server(
                    "DE",
                    false,
                    false,
                    () -> List.of(JWSAlgorithm.RS256),
                    new SecretSettings("the node's"),
                    party -> {}),
            Vocabulary.STANDARD);

    private Samples() {}

    static byte[] client(String changes) {
        return changed(
                "'client_id': 'shop', 'redirect_uris': ['https://shop.example/back'], 'client_secret': '" + SECRET
                        + "'",
                changes);
    }

    static byte[] provider(String changes) {
        return changed("""
        'issuer': 'https://op.example', 'authorization_endpoint': 'https://op.example/auth',
        'token_endpoint': 'https://op.example/token', 'jwks_uri': 'https://op.example/keys',
        'response_types_supported': ['code'], 'code_challenge_methods_supported': ['S256'],
        'id_token_signing_alg_values_supported': ['RS256'], 'token_endpoint_auth_methods_supported': ['private_key_jwt']
        """, changes);
    }

    static Definition settings(String kind, String... more) {
        Map<String, String> all = new HashMap<>(Map.of("kind", kind, "name", "one", "profile", "oidc"));
        for (int i = 0; i < more.length; i += 2) {
            all.put(more[i], more[i + 1]);
        }
        return Definition.of(all);
    }

    static List<String> findings(Definition settings, byte[] document) {
        return TRUST.examine(settings, document).findings().stream()
                .map(found -> found.severity() + " " + found.code() + ": " + found.message())
                .toList();
    }

    private static byte[] changed(String usual, String changes) {
        return new JsonDocument(object(usual).setAll(object(changes))).bytes();
    }

    private static ObjectNode object(String members) {
        return JsonDocument.parse(("{" + members.replace('\'', '"') + "}").getBytes(UTF_8))
                .root();
    }
}
