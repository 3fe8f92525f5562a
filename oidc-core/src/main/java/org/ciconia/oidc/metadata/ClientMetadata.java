package org.ciconia.oidc.metadata;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.CommonSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.oidc.claims.Claims;
import org.ciconia.oidc.party.ClientSecrets;
import org.ciconia.oidc.party.RelyingParty;
import org.ciconia.oidc.party.RelyingParty.Proof;
import tools.jackson.databind.node.ObjectNode;

/** A client's metadata, by RFC 7591. */
public record ClientMetadata(JsonDocument json) implements OidcMetadata {
    static final String ID = "client_id";
    static final String SECRET = "client_secret";
    static final String METHOD = "token_endpoint_auth_method";
    static final String KEYS = "jwks";
    static final String KEYS_URL = "jwks_uri";
    static final String REDIRECTS = "redirect_uris";
    static final String LOGOUT_REDIRECTS = "post_logout_redirect_uris";
    static final String ALGORITHM = "id_token_signed_response_alg";

    /** Nothing else is stored, as it could be a secret. */
    static final List<String> HONOURED = List.of(
            ID,
            "client_name",
            "client_uri",
            REDIRECTS,
            LOGOUT_REDIRECTS,
            METHOD,
            SECRET,
            KEYS,
            KEYS_URL,
            ALGORITHM,
            "require_pushed_authorization_requests",
            "default_acr_values",
            "default_max_age",
            "scope");

    private static final int LONGEST_NAME = 63;

    @Override
    public String id() {
        return json.required(ID);
    }

    /** A party's name, made from the client ID. */
    public String suggestedName() {
        String name =
                id().toLowerCase(Locale.ROOT).replaceFirst("^https?://", "").replaceAll("[^a-z0-9]+", "-");
        return name.substring(0, Math.min(name.length(), LONGEST_NAME)).replaceAll("^-|-$", "");
    }

    @Override
    public List<Finding> findings(Definition settings, OidcTrust trust) {
        return new ClientCheck(this, settings, trust).findings();
    }

    @Override
    public byte[] toKeep() {
        ObjectNode kept = json.root().objectNode();
        HONOURED.stream()
                .filter(json::has)
                .forEach(name -> kept.set(name, json.root().get(name)));
        secretHash().ifPresent(hash -> kept.put(SECRET, hash));
        return new JsonDocument(kept).bytes();
    }

    @Override
    public Map<String, List<String>> parts() {
        Map<String, List<String>> parts = new LinkedHashMap<>();
        HONOURED.forEach(name -> parts.put(name, json.shown(name)));
        // The end of the hash is enough to show that the secret has changed.
        parts.put(
                SECRET,
                secretHash().map(hash -> "hash ending in " + hash.substring(hash.length() - 4)).stream()
                        .toList());
        parts.put(
                KEYS,
                json.has(KEYS)
                        ? keys().getKeys().stream().map(KeySets::describe).toList()
                        : List.of());
        return parts;
    }

    /** An address on the citizen's own device cannot be tried from here. */
    @Override
    public List<String> endpoints() {
        return json.texts(REDIRECTS).stream()
                .filter(uri -> WebUrls.parse(uri)
                        .filter(url -> !Addresses.isLoopback(url))
                        .isPresent())
                .toList();
    }

    @Override
    public Optional<URI> keysUrl() {
        return json.text(KEYS_URL).map(URI::create);
    }

    @Override
    public RelyingParty party(Definition settings, String namespace, OidcTrust trust) {
        CommonSettings common = new CommonSettings(withScopeAsLimit(settings, trust.vocabulary()));
        return new RelyingParty(
                settings.name(),
                common.displayName(
                        json.text("client_name").filter(name -> !name.isBlank()).orElse(settings.name())),
                common.country(),
                common.policy(trust.vocabulary()),
                namespace,
                common.homeUrl().or(() -> json.text("client_uri")).orElse(null),
                new RelyingParty.Metadata(
                        id(),
                        json.texts(REDIRECTS),
                        json.texts(LOGOUT_REDIRECTS),
                        proof(),
                        algorithm(),
                        json.flag("require_pushed_authorization_requests"),
                        json.texts("default_acr_values"),
                        json.seconds("default_max_age").orElse(null)));
    }

    /** RFC 7591 makes a secret the default. Here it follows from what is given, and no client is public by omission. */
    String method() {
        return json.text(METHOD).orElseGet(() -> {
            InvalidInput.unless(
                    json.has(SECRET) || json.has(KEYS) || json.has(KEYS_URL),
                    "It does not say how the client proves who it is. Give it jwks, jwks_uri or a client_secret."
                            + " For an app that can keep no secret, set " + METHOD + " to none");
            return json.has(SECRET) ? "client_secret_basic" : "private_key_jwt";
        });
    }

    JWSAlgorithm algorithm() {
        return JWSAlgorithm.parse(json.text(ALGORITHM).orElse("RS256"));
    }

    JWKSet keys() {
        return KeySets.read(json.root().path(KEYS));
    }

    List<String> scopes() {
        return Stream.of(json.text("scope").orElse("").split("\\s+"))
                .filter(scope -> !scope.isEmpty())
                .toList();
    }

    Optional<String> secretHash() {
        return json.text(SECRET).map(secret -> {
            if (secret.startsWith(ClientSecrets.PREFIX)) {
                InvalidInput.unless(
                        ClientSecrets.isHashFor(id(), secret),
                        SECRET + " is a hash, but not one that was made for this client_id. Give the secret itself");
                return secret;
            }
            InvalidInput.unless(
                    secret.length() >= ClientSecrets.SHORTEST && secret.length() <= ClientSecrets.LONGEST,
                    SECRET + " must have " + ClientSecrets.SHORTEST + " to " + ClientSecrets.LONGEST + " characters");
            return ClientSecrets.hash(id(), secret);
        });
    }

    private Proof proof() {
        if (json.has(KEYS)) {
            return new Proof.Keys(keys());
        }
        return keysUrl()
                .<Proof>map(Proof.KeysAt::new)
                .or(() -> secretHash().map(Proof.Secret::new))
                .orElseGet(Proof.None::new);
    }

    private Definition withScopeAsLimit(Definition settings, Vocabulary vocabulary) {
        if (scopes().isEmpty() || !settings.list(Field.ALLOWED_ATTRIBUTES).isEmpty()) {
            return settings;
        }
        Stream<Attribute> ofScopes = scopes().stream()
                .flatMap(scope -> Claims.SCOPES.getOrDefault(scope, List.of()).stream())
                .flatMap(claim -> Claims.sourcesOf(claim, vocabulary).stream());
        return settings.with(
                Field.ALLOWED_ATTRIBUTES,
                Stream.concat(Stream.of(Attribute.IDENTIFIER), ofScopes)
                        .map(Attribute::key)
                        .distinct()
                        .toList());
    }
}
