package org.ciconia.oidc.metadata;

import static org.ciconia.oidc.metadata.ClientMetadata.ALGORITHM;
import static org.ciconia.oidc.metadata.ClientMetadata.KEYS;
import static org.ciconia.oidc.metadata.ClientMetadata.KEYS_URL;
import static org.ciconia.oidc.metadata.ClientMetadata.LOGOUT_REDIRECTS;
import static org.ciconia.oidc.metadata.ClientMetadata.METHOD;
import static org.ciconia.oidc.metadata.ClientMetadata.REDIRECTS;
import static org.ciconia.oidc.metadata.ClientMetadata.SECRET;

import com.nimbusds.jose.JWSAlgorithm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.DisplayNames;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.CommonSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.claims.Claims;
import org.ciconia.oidc.keys.TokenKeys;

/** Finds what is wrong with a client's metadata. Each member is honoured, refused, or named as unused. */
final class ClientCheck {
    static final String UNUSED = "client-metadata-unused";

    private static final int MOST_REDIRECTS = 100;

    /** What a client would rely on and not get, by the beginning of the member's name. */
    private static final Map<String, String> REFUSED = Map.of(
            "id_token_encrypted_", "ID tokens are not encrypted",
            "userinfo_signed_", "userinfo is plain JSON",
            "userinfo_encrypted_", "userinfo is plain JSON",
            "sector_identifier_uri", "each client has identifiers of its own",
            "frontchannel_logout_", "the node keeps no session, and so tells no client of a logout",
            "backchannel_", "the node calls no client",
            "request_", "request objects are not read. Push the request instead",
            "require_signed_request_object", "request objects are not read. Push the request instead",
            "authorization_", "answers are neither signed nor encrypted, and hold only a code");

    private static final List<String> TOKEN_BINDINGS =
            List.of("dpop_bound_access_tokens", "tls_client_certificate_bound_access_tokens");

    /** These need no storing, because the only values that pass are what every client gets. */
    private static final List<String> CHECKED =
            List.of("grant_types", "response_types", "subject_type", "require_auth_time");

    private final ClientMetadata client;
    private final JsonDocument json;
    private final Definition settings;
    private final OidcTrust trust;
    private final Checks checks = new Checks("client-invalid");

    ClientCheck(ClientMetadata client, Definition settings, OidcTrust trust) {
        this.client = client;
        this.json = client.json();
        this.settings = settings;
        this.trust = trust;
    }

    List<Finding> findings() {
        if (json.has("issuer") && !json.has(ClientMetadata.ID)) {
            return List.of(
                    Finding.error("client-invalid", "This is a provider's discovery document. Add it as an idp."));
        }
        Stream.<Runnable>of(
                        this::id,
                        this::redirects,
                        this::proof,
                        this::algorithm,
                        this::flow,
                        this::subjectType,
                        this::names,
                        this::defaults,
                        this::scopes)
                .forEach(checks::run);
        otherMembers();
        return checks.all();
    }

    private void id() {
        InvalidInput.unless(
                client.id().matches("[!-~]{1,255}"), "client_id must be up to 255 ASCII characters, with no spaces");
    }

    private void redirects() {
        InvalidInput.unless(!json.texts(REDIRECTS).isEmpty(), REDIRECTS + " must list at least one address");
        for (String name : List.of(REDIRECTS, LOGOUT_REDIRECTS)) {
            InvalidInput.unless(
                    json.texts(name).size() <= MOST_REDIRECTS,
                    name + " may list at most " + MOST_REDIRECTS + " addresses");
            json.texts(name).forEach(uri -> checks.run(() -> Addresses.requireRedirect(name, uri)));
        }
    }

    private void proof() {
        List<String> given = Stream.of(SECRET, KEYS, KEYS_URL).filter(json::has).toList();
        InvalidInput.unless(
                given.size() <= 1, "It has " + String.join(" and ", given) + ". Keep the one that the client uses");
        String method = client.method();
        switch (method) {
            case "private_key_jwt" ->
                InvalidInput.unless(json.has(KEYS) || json.has(KEYS_URL), method + " needs jwks or jwks_uri");
            case "client_secret_basic", "client_secret_post" ->
                InvalidInput.unless(client.secretHash().isPresent(), method + " needs a client_secret");
            case "none" -> {
                InvalidInput.unless(
                        given.isEmpty(),
                        METHOD + " is none, so " + String.join("", given)
                                + " would never be checked. Take one of them out");
                checks.warning(
                        "client-public", "It is a public client. Only PKCE and its redirect URIs protect its logins.");
            }
            default ->
                unsupported(METHOD + " must be private_key_jwt, client_secret_basic, client_secret_post or none, not '"
                        + Refusal.oneLine(method) + "'");
        }
        InvalidInput.unless(
                !json.has(SECRET) || settings.urls().isEmpty(),
                "A client_secret must not be published at a URL. Give the JSON as a file");
        json.text(KEYS_URL)
                .ifPresent(
                        url -> Addresses.endpoint(KEYS_URL, url, trust.server().demo()));
        if (json.has(KEYS)) {
            client.keys();
        }
    }

    private void algorithm() {
        JWSAlgorithm wanted = client.algorithm();
        List<JWSAlgorithm> ours = trust.server().algorithms().get();
        if (!TokenKeys.ALGORITHMS.contains(wanted)) {
            unsupported(ALGORITHM + " must be RS256 or ES256, not '" + Refusal.oneLine(wanted) + "'");
        } else if (!ours.contains(wanted)) {
            checks.error(
                    "settings-refused",
                    "This node has no signing key for " + wanted + ". Set " + ALGORITHM + " to one of " + ours
                            + ", or give the node such a key.");
        }
    }

    private void flow() {
        List<String> grants = json.texts("grant_types");
        if ((json.has("grant_types") && !grants.contains("authorization_code"))
                || !List.of("authorization_code", "refresh_token").containsAll(grants)) {
            unsupported("grant_types must be authorization_code, not " + Refusal.oneLine(grants));
        } else if (grants.contains("refresh_token")) {
            checks.warning(UNUSED, "grant_types lists refresh_token, but no refresh token is issued.");
        }
        List<String> responses = json.texts("response_types");
        if (json.has("response_types") && !responses.equals(List.of("code"))) {
            unsupported("response_types must be code, not " + Refusal.oneLine(responses));
        }
    }

    private void subjectType() {
        String type = json.text("subject_type").orElse("pairwise");
        if (!type.equals("pairwise")) {
            unsupported("subject_type must be pairwise, not '" + Refusal.oneLine(type) + "'");
        }
    }

    private void names() {
        InvalidInput.unless(
                json.text("client_name").stream().allMatch(name -> DisplayNames.isPlain(name) && name.length() <= 200),
                "client_name must have at most 200 characters, and no control characters");
        json.text("client_uri").ifPresent(url -> InvalidInput.about("client_uri", () -> WebUrls.require(url)));
    }

    private void defaults() {
        json.flag("require_pushed_authorization_requests");
        json.seconds("default_max_age");
        Level highest = new CommonSettings(settings).policy(trust.vocabulary()).highestLevel();
        for (String acr : json.texts("default_acr_values")) {
            Optional<Level> level = Level.ofUri(acr);
            InvalidInput.unless(
                    acr.matches("[!-~]+:[!-~]+"),
                    "default_acr_values must be URIs such as " + Level.SUBSTANTIAL.uri() + ", not '"
                            + Refusal.oneLine(acr) + "'");
            if (level.isEmpty()) {
                checks.warning(
                        "client-acr-unknown",
                        "In default_acr_values, " + Refusal.oneLine(acr) + " is no eIDAS or STORK level.");
            } else if (!highest.meets(level.get())) {
                checks.warning(
                        "settings-refused",
                        "In default_acr_values, " + acr + " is above its level, " + highest.key() + ".");
            }
        }
    }

    private void scopes() {
        List<String> unknown = client.scopes().stream()
                .filter(scope -> !scope.equals("openid") && !Claims.SCOPES.containsKey(scope))
                .toList();
        if (!unknown.isEmpty()) {
            checks.warning(
                    "scope-unknown", "Its scope lists " + Refusal.oneLine(unknown) + ", for which it gets nothing.");
        }
        if (!client.scopes().isEmpty()
                && !settings.list(Field.ALLOWED_ATTRIBUTES).isEmpty()) {
            checks.warning("scope-replaced", "allowed-attributes takes the place of its scope.");
        }
    }

    private void otherMembers() {
        List<String> unused = new ArrayList<>();
        for (String name : json.root().propertyNames()) {
            if (ClientMetadata.HONOURED.contains(name) || CHECKED.contains(name) || !json.has(name)) {
                continue;
            }
            // Other products write out every member, also those that are switched off.
            boolean asked = !List.of("", "false").containsAll(json.shown(name));
            whyNot(name)
                    .filter(reason -> asked)
                    .ifPresentOrElse(
                            reason -> unsupported(Refusal.oneLine(name) + " cannot be honoured, because " + reason),
                            () -> unused.add(name));
        }
        if (!unused.isEmpty()) {
            checks.warning(
                    UNUSED,
                    "These members have no effect, and are not kept: " + Refusal.oneLine(String.join(", ", unused))
                            + ".");
        }
    }

    private static Optional<String> whyNot(String member) {
        if (TOKEN_BINDINGS.contains(member)) {
            return Optional.of("access tokens are bearer tokens");
        }
        return REFUSED.entrySet().stream()
                .filter(refused -> member.startsWith(refused.getKey()) && !member.endsWith("_session_required"))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private void unsupported(String message) {
        checks.error("client-unsupported", message + ".");
    }
}
