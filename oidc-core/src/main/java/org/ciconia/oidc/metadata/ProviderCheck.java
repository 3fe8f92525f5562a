package org.ciconia.oidc.metadata;

import com.nimbusds.jose.JWSAlgorithm;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.mapping.LevelRule;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.keys.Signatures;

/** Finds what would keep logins at a provider from working, as far as its discovery document shows. */
final class ProviderCheck {
    private static final String UNSUPPORTED = "provider-unsupported";
    private static final String UNDECLARED = "provider-undeclared";
    private static final String AUTHENTICATION = "client-authentication";

    private final ProviderMetadata provider;
    private final JsonDocument json;
    private final Definition settings;
    private final OidcTrust trust;
    private final Checks checks = new Checks("discovery-invalid");

    ProviderCheck(ProviderMetadata provider, Definition settings, OidcTrust trust) {
        this.provider = provider;
        this.json = provider.json();
        this.settings = settings;
        this.trust = trust;
    }

    List<Finding> findings() {
        if (!json.has("issuer")) {
            return List.of(Finding.error(
                    "discovery-invalid",
                    json.has(ClientMetadata.ID)
                            ? "This is a client's metadata. Add it as an sp."
                            : "It names no issuer, so it is no discovery document."));
        }
        Stream.<Runnable>of(
                        this::issuer,
                        this::endpoints,
                        this::codeFlow,
                        this::pkce,
                        this::algorithms,
                        this::authentication,
                        this::levels,
                        this::scopes,
                        this::testSystem)
                .forEach(checks::run);
        if (!Finding.anyError(checks.all())) {
            checks.run(provider::typed);
        }
        return checks.all();
    }

    private void issuer() {
        String issuer = provider.id();
        InvalidInput.unless(
                Addresses.endpoint("issuer", issuer, trust.server().demo()).getRawQuery() == null,
                "The issuer must have no query");
        for (String url : settings.urls()) {
            if (!ProviderMetadata.issuerOf(url).equals(issuer.replaceFirst("/$", ""))) {
                checks.error(
                        "issuer-mismatch",
                        "The document at " + ProviderMetadata.documentUrl(url) + " names another issuer, "
                                + Refusal.oneLine(issuer) + ".");
            }
        }
    }

    private void endpoints() {
        Stream.concat(
                        ProviderMetadata.NEEDED.stream(),
                        ProviderMetadata.OPTIONAL.stream().filter(json::has))
                .forEach(name -> checks.run(() -> Addresses.endpoint(
                        name, json.required(name), trust.server().demo())));
    }

    private void codeFlow() {
        requireAmong("response_types_supported", List.of("code"), UNSUPPORTED);
        requireAmong("grant_types_supported", List.of("authorization_code"), UNSUPPORTED);
        requireAmong("response_modes_supported", List.of("query"), UNSUPPORTED);
        InvalidInput.unless(
                !json.flag("require_pushed_authorization_requests")
                        || json.has("pushed_authorization_request_endpoint"),
                "It takes only pushed requests, but names no pushed_authorization_request_endpoint");
        if (json.flag("require_signed_request_object")) {
            checks.error(UNSUPPORTED, "It takes only signed request objects, and the node sends none.");
        }
    }

    private void pkce() {
        if (!requireAmong("code_challenge_methods_supported", List.of("S256"), UNSUPPORTED)) {
            checks.warning(
                    UNDECLARED, "It does not say that it checks PKCE with S256. The node sends it all the same.");
        }
    }

    private void algorithms() {
        if (!requireAmong("id_token_signing_alg_values_supported", names(Signatures.ALLOWED), UNSUPPORTED)) {
            checks.warning(UNDECLARED, "It does not say how it signs ID tokens.");
        }
    }

    private void authentication() {
        String methods = "token_endpoint_auth_methods_supported";
        if (settings.text(Field.CLIENT_SECRET).isPresent()) {
            requireAmong(methods, List.of("client_secret_basic", "client_secret_post"), AUTHENTICATION);
            return;
        }
        if (!json.has(methods)) {
            checks.warning(
                    AUTHENTICATION,
                    "It does not say that it takes private_key_jwt, which the node uses unless client-secret is set.");
        } else if (!json.texts(methods).contains("private_key_jwt")) {
            checks.error(
                    AUTHENTICATION,
                    "It takes only " + Refusal.oneLine(json.texts(methods))
                            + ". Without client-secret, the node uses private_key_jwt.");
            return;
        }
        requireAmong(
                "token_endpoint_auth_signing_alg_values_supported",
                names(trust.server().algorithms().get()),
                AUTHENTICATION);
    }

    private void levels() {
        List<LevelRule> mapped =
                ProviderMetadata.mappingIn(settings, trust.vocabulary()).contexts();
        List<String> unmapped = json.texts("acr_values_supported").stream()
                .filter(acr -> Level.ofUri(acr).isEmpty()
                        && !settings.list(Field.NON_NOTIFIED).contains(acr)
                        && mapped.stream().noneMatch(rule -> rule.uri().equals(acr)))
                .toList();
        if (!unmapped.isEmpty()) {
            checks.warning(
                    "acr-unmapped",
                    "These of its acr values map to no level: " + Refusal.oneLine(String.join(", ", unmapped)) + ".");
        }
    }

    private void scopes() {
        List<String> offered = json.texts("scopes_supported");
        List<String> unknown = ProviderMetadata.scopesIn(settings).stream()
                .filter(scope -> !offered.contains(scope))
                .toList();
        if (!offered.isEmpty() && !unknown.isEmpty()) {
            checks.warning("scope-unknown", "It does not list the scopes " + Refusal.oneLine(unknown) + ".");
        }
    }

    private void testSystem() {
        if (provider.isTest()) {
            checks.warning(
                    "test-idp", Refusal.oneLine(provider.id()) + " is a test system, where anyone can be anyone.");
        }
    }

    /** Returns whether the document has such a list at all. */
    private boolean requireAmong(String member, List<String> usable, String code) {
        List<String> listed = json.texts(member);
        if (json.has(member) && Collections.disjoint(listed, usable)) {
            checks.error(
                    code,
                    member + " lists " + Refusal.oneLine(listed) + ", and the node needs " + String.join(" or ", usable)
                            + ".");
        }
        return json.has(member);
    }

    private static List<String> names(List<JWSAlgorithm> algorithms) {
        return algorithms.stream().map(JWSAlgorithm::getName).toList();
    }
}
