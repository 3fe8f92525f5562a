package org.ciconia.node.face.oidc;

import com.nimbusds.jose.JWSAlgorithm;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.oidc.claims.Claims;
import org.ciconia.oidc.keys.Signatures;
import org.ciconia.oidc.keys.TokenKeys;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.web.look.LookSettings;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.CrossOrigin;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** What the node publishes as an OpenID provider. */
@RestController
@CrossOrigin
record Discovery(OidcEndpoints ours, TokenKeys keys, Vocabulary vocabulary, LookSettings look) {

    @GetMapping(OidcEndpoints.KEYS)
    ResponseEntity<Map<String, Object>> publishedKeys() {
        return json(keys.published().toJSONObject());
    }

    @GetMapping(OidcEndpoints.DISCOVERY)
    ResponseEntity<Map<String, Object>> configuration() {
        Map<String, Object> all = new LinkedHashMap<>();
        all.put("issuer", ours.issuer());
        all.put("authorization_endpoint", ours.url(OidcEndpoints.AUTHORIZATION));
        all.put("pushed_authorization_request_endpoint", ours.url(OidcEndpoints.PUSHED_REQUEST));
        all.put("token_endpoint", ours.url(OidcEndpoints.TOKEN));
        all.put("userinfo_endpoint", ours.url(OidcEndpoints.USERINFO));
        all.put("end_session_endpoint", ours.url(OidcEndpoints.LOGOUT));
        all.put("jwks_uri", ours.url(OidcEndpoints.KEYS));
        all.put("response_types_supported", List.of("code"));
        all.put("response_modes_supported", AuthorizationValidator.RESPONSE_MODES);
        all.put("grant_types_supported", List.of("authorization_code"));
        all.put("code_challenge_methods_supported", List.of("S256"));
        all.put("subject_types_supported", List.of("pairwise"));
        all.put("id_token_signing_alg_values_supported", namesOf(keys.algorithms()));
        all.put(
                "token_endpoint_auth_methods_supported",
                List.of("private_key_jwt", "client_secret_basic", "client_secret_post", "none"));
        all.put("token_endpoint_auth_signing_alg_values_supported", namesOf(Signatures.ALLOWED));
        all.put(
                "scopes_supported",
                Stream.concat(
                                Stream.of("openid"),
                                Claims.SCOPES.keySet().stream().sorted())
                        .toList());
        all.put(
                "acr_values_supported",
                Stream.of(Level.LOW, Level.SUBSTANTIAL, Level.HIGH)
                        .map(Level::uri)
                        .toList());
        all.put(
                "claims_supported",
                Stream.concat(
                                Stream.of("sub", "iss", "acr", "auth_time", Claims.NAME),
                                vocabulary.requestable().map(Claims::nameOf))
                        .toList());
        all.put("prompt_values_supported", AuthorizationValidator.PROMPTS);
        all.put("ui_locales_supported", look.languages());
        all.put("claims_parameter_supported", true);
        all.put("request_parameter_supported", false);
        all.put("request_uri_parameter_supported", false);
        all.put("authorization_response_iss_parameter_supported", true);
        return json(all);
    }

    private static List<String> namesOf(List<JWSAlgorithm> algorithms) {
        return algorithms.stream().map(JWSAlgorithm::getName).toList();
    }

    /** The type is set here, so that no Accept header can turn the answer into an error. */
    private static ResponseEntity<Map<String, Object>> json(Map<String, Object> body) {
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(body);
    }
}
