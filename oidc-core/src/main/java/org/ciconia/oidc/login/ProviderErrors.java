package org.ciconia.oidc.login;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/** What a provider's errors mean for a login. Its own words may name the citizen, so only an error that we know is quoted. */
final class ProviderErrors {
    private static final Map<ErrorCode, List<String>> KNOWN = Map.of(
            ErrorCode.LOGIN_CANCELLED, List.of("access_denied"),
            ErrorCode.LEVEL_TOO_LOW, List.of("unmet_authentication_requirements"),
            ErrorCode.LOGIN_FAILED,
                    List.of("login_required", "interaction_required", "consent_required", "account_selection_required"),
            ErrorCode.PROVIDER_UNREACHABLE, List.of("temporarily_unavailable", "server_error"),
            ErrorCode.CODE_REFUSED, List.of("invalid_grant"),
            ErrorCode.CLIENT_REFUSED,
                    List.of(
                            "invalid_client",
                            "unauthorized_client",
                            "invalid_request",
                            "invalid_request_uri",
                            "invalid_scope",
                            "invalid_token",
                            "insufficient_scope",
                            "unsupported_response_type",
                            "unsupported_grant_type"));

    private ProviderErrors() {}

    /** Empty for an error that we do not know. */
    static Optional<Refusal> named(@Nullable Object error, String expected) {
        return KNOWN.entrySet().stream()
                .filter(known -> error != null && known.getValue().contains(error))
                .findFirst()
                .map(known -> new Refusal(known.getKey(), expected, error));
    }
}
