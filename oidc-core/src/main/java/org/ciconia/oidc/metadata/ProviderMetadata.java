package org.ciconia.oidc.metadata;

import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.CommonSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.claims.ClaimMapping;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.oidc.party.OpenIdProvider;
import tools.jackson.databind.node.ObjectNode;

/** A provider's discovery document. */
public record ProviderMetadata(JsonDocument json) implements OidcMetadata {
    /** A document says with this that anyone can be anyone there. */
    public static final String TEST_IDP = "ciconia_test_idp";

    static final List<String> NEEDED = List.of("authorization_endpoint", "token_endpoint", "jwks_uri");
    static final List<String> OPTIONAL =
            List.of("userinfo_endpoint", "end_session_endpoint", "pushed_authorization_request_endpoint");

    /** The issuer that a URL stands for, without a slash at its end. The URL may be that of the document. */
    static String issuerOf(String url) {
        return url.replaceFirst(Pattern.quote(OidcEndpoints.DISCOVERY) + "/?(\\?.*)?$", "")
                .replaceFirst("/+$", "");
    }

    static String documentUrl(String url) {
        return url.contains(OidcEndpoints.DISCOVERY + "?") ? url : issuerOf(url) + OidcEndpoints.DISCOVERY;
    }

    @Override
    public String id() {
        return json.required("issuer");
    }

    @Override
    public List<Finding> findings(Definition settings, OidcTrust trust) {
        return new ProviderCheck(this, settings, trust).findings();
    }

    @Override
    public byte[] toKeep() {
        return json.bytes();
    }

    @Override
    public Map<String, List<String>> parts() {
        Map<String, List<String>> parts = new LinkedHashMap<>();
        Stream.of(
                        List.of("issuer"),
                        NEEDED,
                        OPTIONAL,
                        List.of(
                                "id_token_signing_alg_values_supported",
                                "token_endpoint_auth_methods_supported",
                                "acr_values_supported"))
                .flatMap(List::stream)
                .forEach(name -> parts.put(name, json.shown(name)));
        return parts;
    }

    @Override
    public List<String> endpoints() {
        return List.of(json.required("authorization_endpoint"));
    }

    @Override
    public Optional<URI> keysUrl() {
        return Optional.of(URI.create(json.required("jwks_uri")));
    }

    @Override
    public OpenIdProvider party(Definition settings, String namespace, OidcTrust trust) {
        CommonSettings common = new CommonSettings(settings);
        return new OpenIdProvider(
                settings.name(),
                common.displayName(settings.name()),
                common.country(),
                common.policy(trust.vocabulary()),
                namespace,
                typed(),
                new OpenIdProvider.Account(
                        settings.text(Field.CLIENT_ID).orElse(null),
                        // One that cannot be opened is refused at the start, and the party is then not served.
                        settings.text(Field.CLIENT_SECRET)
                                .flatMap(stored -> trust.server().secrets().open(stored, issuerOf(id())))
                                .orElse(null),
                        scopesIn(settings)),
                mappingIn(settings, trust.vocabulary()),
                settings.read(Field.FORCE_AUTHN, Boolean::valueOf).orElse(true),
                settings.read(Field.OWN_CALLBACK, Boolean::valueOf).orElse(!advertisesIss()));
    }

    boolean advertisesIss() {
        return json.flag("authorization_response_iss_parameter_supported");
    }

    boolean isTest() {
        return json.flag(TEST_IDP);
    }

    OIDCProviderMetadata typed() {
        try {
            // The standard demands subject_types_supported, but no login needs it. Without it, either type may be in
            // use.
            ObjectNode whole = json.root().deepCopy();
            if (!json.has("subject_types_supported")) {
                whole.putArray("subject_types_supported").add("public").add("pairwise");
            }
            return OIDCProviderMetadata.parse(whole.toString());
        } catch (ParseException | IllegalArgumentException | NullPointerException e) {
            // Nimbus throws the last two for some JSON of the wrong shape.
            throw new InvalidInput("It is no discovery document: " + Refusal.oneLine(e.getMessage()));
        }
    }

    /** People write scopes with spaces between them, as the protocol does. */
    static List<String> scopesIn(Definition settings) {
        List<String> scopes = settings.list(Field.SCOPES).stream()
                .flatMap(line -> Stream.of(line.split("\\s+")))
                .distinct()
                .toList();
        scopes.forEach(scope -> InvalidInput.unless(
                scope.matches("[!#-\\[\\]-~]+"), "scopes: '" + Refusal.oneLine(scope) + "' is not a scope"));
        return scopes;
    }

    static ClaimMapping mappingIn(Definition settings, Vocabulary vocabulary) {
        return ClaimMapping.parse(
                settings.list(Field.CONTEXTS),
                settings.list(Field.ATTRIBUTES),
                settings.text(Field.SUBJECT).orElse(null),
                vocabulary);
    }
}
