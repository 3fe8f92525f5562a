package org.ciconia.node.face.oidc;

import java.util.LinkedHashMap;
import java.util.Map;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.Refusal;

/** How a refusal is told to a client. */
final class OAuthErrors {

    private OAuthErrors() {}

    /** The description has our code and reference. Only a client's own mistake is explained further. */
    static Map<String, String> of(Refusal refusal) {
        String error = nameOf(refusal);
        boolean own = error.matches("invalid_.*|unsupported_.*|request_.*");
        String description = refusal.error().disclosed().code() + " (reference " + refusal.reference() + ")"
                + (own ? ". " + refusal.sentence() : "")
                + Level.heldIn(refusal)
                        .map(held -> ". The identity has the level " + held.key() + ".")
                        .orElse("");
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("error", error);
        // OAuth allows only these characters.
        fields.put("error_description", description.replace('"', '\'').replaceAll("[^ !#-\\[\\]-~]", "?"));
        return fields;
    }

    static String nameOf(Refusal refusal) {
        return switch (refusal.error()) {
            case REQUEST_INVALID,
                    REQUEST_UNSUPPORTED,
                    PARAMETER_REPEATED,
                    ENCODING_INVALID,
                    MESSAGE_TOO_LARGE,
                    PKCE_MISSING,
                    CONSUMER_URL_UNKNOWN,
                    ATTRIBUTE_NOT_ALLOWED,
                    COUNTRY_UNKNOWN -> "invalid_request";
            case RESPONSE_TYPE_UNSUPPORTED -> "unsupported_response_type";
            case REQUEST_OBJECT_UNSUPPORTED -> "request_not_supported";
            case REQUEST_URI_UNKNOWN -> "invalid_request_uri";
            case SCOPE_INVALID -> "invalid_scope";
            case CLIENT_UNAUTHENTICATED -> "invalid_client";
            case GRANT_TYPE_UNSUPPORTED -> "unsupported_grant_type";
            case CODE_INVALID -> "invalid_grant";
            case TOKEN_INVALID -> "invalid_token";
            case PASSIVE_UNSUPPORTED, SUBJECT_WRONG, LOGIN_STALE -> "login_required";
            case LEVEL_TOO_LOW, LEVEL_UNAVAILABLE, LEVEL_NOT_ALLOWED -> "unmet_authentication_requirements";
            case IDP_UNAVAILABLE, PROVIDER_UNREACHABLE, METADATA_EXPIRED, KEYS_UNREACHABLE, BUSY, UNAVAILABLE ->
                "temporarily_unavailable";
            case INTERNAL_ERROR -> "server_error";
            default -> "access_denied";
        };
    }
}
