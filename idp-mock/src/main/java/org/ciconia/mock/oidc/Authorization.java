package org.ciconia.mock.oidc;

import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseMode;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.OIDCClaimsRequest;
import com.nimbusds.openid.connect.sdk.Prompt;
import com.nimbusds.openid.connect.sdk.claims.ACR;
import com.nimbusds.openid.connect.sdk.op.ACRRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * What an authorization request asks for. The mock keeps no session, so every login is a fresh one.
 *
 * @param essential whether the login fails if it reaches none of the levels
 */
public record Authorization(
        String clientId,
        @Nullable String nonce,
        String challenge,
        List<String> levels,
        boolean essential,
        Set<String> claims) {

    /** For a request whose client and redirect URI have been verified. */
    public static Authorization of(Map<String, String[]> parameters) {
        AuthenticationRequest request = parse(parameters);
        if (!ResponseType.CODE.equals(request.getResponseType())
                || !ResponseMode.QUERY.equals(request.impliedResponseMode())) {
            throw new Refusal(ErrorCode.RESPONSE_TYPE_UNSUPPORTED, "a code, in the query", "another response");
        }
        if (request.getCodeChallenge() == null || !CodeChallengeMethod.S256.equals(request.getCodeChallengeMethod())) {
            throw new Refusal(ErrorCode.PKCE_MISSING, "a code_challenge by S256", null);
        }
        if (request.getPrompt() != null && request.getPrompt().contains(Prompt.Type.NONE)) {
            throw new Refusal(ErrorCode.PASSIVE_UNSUPPORTED, "a login that may show pages", "prompt=none");
        }
        ACRRequest levels = ACRRequest.resolve(request);
        List<ACR> essential = Objects.requireNonNullElse(levels.getEssentialACRs(), List.of());
        List<ACR> asked =
                essential.isEmpty() ? Objects.requireNonNullElse(levels.getVoluntaryACRs(), List.of()) : essential;
        return new Authorization(
                request.getClientID().getValue(),
                Objects.toString(request.getNonce(), null),
                request.getCodeChallenge().getValue(),
                asked.stream().map(ACR::getValue).toList(),
                !essential.isEmpty(),
                claimsIn(request));
    }

    private static AuthenticationRequest parse(Map<String, String[]> parameters) {
        if (parameters.containsKey("request") || parameters.containsKey("request_uri")) {
            throw new Refusal(ErrorCode.REQUEST_OBJECT_UNSUPPORTED, "plain parameters", "a request object");
        }
        try {
            return AuthenticationRequest.parse(listed(parameters));
        } catch (ParseException | IllegalArgumentException e) {
            throw new Refusal(ErrorCode.REQUEST_INVALID, "an OpenID Connect request", "one that cannot be read");
        }
    }

    static Map<String, List<String>> listed(Map<String, String[]> parameters) {
        return parameters.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, parameter -> List.of(parameter.getValue())));
    }

    private static Set<String> claimsIn(AuthenticationRequest request) {
        OIDCClaimsRequest all = OIDCClaimsRequest.resolve(request);
        return Stream.of(all.getIDTokenClaimsRequest(), all.getUserInfoClaimsRequest())
                .filter(Objects::nonNull)
                .flatMap(some -> some.getClaimNames(false).stream())
                .collect(Collectors.toSet());
    }
}
