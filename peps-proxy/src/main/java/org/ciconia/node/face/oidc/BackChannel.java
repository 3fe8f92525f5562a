package org.ciconia.node.face.oidc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import jakarta.servlet.http.HttpServletRequest;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.oidc.party.RelyingParty;
import org.ciconia.web.admission.Admission;
import org.ciconia.web.admission.Client;
import org.ciconia.web.page.Failures;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.CrossOrigin;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RestController;

/** The endpoints that a client calls by itself. None reads a cookie, so a script on any site may call them. */
@RestController
@CrossOrigin(exposedHeaders = HttpHeaders.WWW_AUTHENTICATE)
record BackChannel(
        Admission admission,
        ClientAuthenticator authenticator,
        Clients clients,
        AuthorizationValidator validator,
        PushedRequests pushed,
        Grants grants,
        IdTokens idTokens,
        Failures failures) {

    private static final String BEARER = "Bearer ";

    @RequestMapping(
            path = OidcEndpoints.PUSHED_REQUEST,
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<Map<String, ?>> push(HttpServletRequest http) {
        admission.admit(http);
        Parameters request = formIn(http);
        RelyingParty client = authenticator.authenticate(request, http.getHeader(HttpHeaders.AUTHORIZATION));
        validator.validate(client, request, true);
        return answer(HttpStatus.CREATED)
                .body(Map.of(
                        "request_uri",
                        pushed.keep(client, request, Client.of(http)),
                        "expires_in",
                        PushedRequests.LIFETIME.toSeconds()));
    }

    @RequestMapping(
            path = OidcEndpoints.TOKEN,
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<Map<String, ?>> token(HttpServletRequest http) {
        Parameters request = formIn(http);
        RelyingParty client = authenticator.authenticate(request, http.getHeader(HttpHeaders.AUTHORIZATION));
        Refusal.unlessEqual(ErrorCode.GRANT_TYPE_UNSUPPORTED, "authorization_code", request.require("grant_type"));
        Grants.Redeemed redeemed = grants.redeem(request.require("code"), grant -> {
            requireOwner(grant, client);
            Refusal.unlessEqual(
                    ErrorCode.CODE_INVALID,
                    grant.redirectUri(),
                    request.find("redirect_uri").orElse("no redirect_uri"));
            requireVerifier(grant, request.find("code_verifier").orElse(""));
        });
        return answer(HttpStatus.OK)
                .body(Map.of(
                        "access_token", redeemed.accessToken(),
                        "token_type", "Bearer",
                        "expires_in", Grants.TOKEN_LIFETIME.toSeconds(),
                        "scope", redeemed.grant().scope(),
                        "id_token", idTokens.write(client, redeemed)));
    }

    /** A token ends with its client: when that is disabled, it opens nothing. */
    @RequestMapping(
            path = OidcEndpoints.USERINFO,
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<Map<String, ?>> userinfo(HttpServletRequest http) {
        Optional<String> token = bearerTokenIn(http);
        if (token.isEmpty()) {
            return ResponseEntity.status(HttpStatus.UNAUTHORIZED)
                    .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer")
                    .build();
        }
        return answer(HttpStatus.OK)
                .body(grants.ofToken(token.get())
                        .filter(grant -> clients.find(grant.clientId()).isPresent())
                        .orElseThrow(() -> new Refusal(
                                ErrorCode.TOKEN_INVALID,
                                "a current access token",
                                "an unknown, expired or revoked one"))
                        .userinfo());
    }

    @ExceptionHandler
    ResponseEntity<Map<String, ?>> failed(Throwable thrown, HttpServletRequest http) {
        Refusal refusal = failures.record(failures.refusalOf(thrown), http);
        Map<String, String> error = OAuthErrors.of(refusal);
        return (switch (OAuthErrors.nameOf(refusal)) {
                    case "invalid_client" ->
                        http.getHeader(HttpHeaders.AUTHORIZATION) == null
                                ? answer(HttpStatus.UNAUTHORIZED)
                                : answer(HttpStatus.UNAUTHORIZED)
                                        .header(HttpHeaders.WWW_AUTHENTICATE, "Basic realm=\"clients\"");
                    case "invalid_token" ->
                        answer(HttpStatus.UNAUTHORIZED)
                                .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer error=\"invalid_token\"");
                    case "temporarily_unavailable" ->
                        answer(HttpStatus.SERVICE_UNAVAILABLE).header(HttpHeaders.RETRY_AFTER, "10");
                    case "server_error" -> answer(HttpStatus.INTERNAL_SERVER_ERROR);
                    default -> answer(HttpStatus.BAD_REQUEST);
                })
                .body(error);
    }

    private static void requireOwner(Grants.Grant grant, RelyingParty client) {
        if (!grant.party().equals(client.name())
                || !grant.clientId().equals(client.metadata().clientId())) {
            throw new Refusal(ErrorCode.CODE_INVALID, "a code that was issued to this client", "another's");
        }
    }

    private static void requireVerifier(Grants.Grant grant, String verifier) {
        byte[] challenge = Base64.getUrlEncoder().withoutPadding().encode(Crypto.sha256(verifier));
        if (!verifier.matches("[\\w.~-]{43,128}")
                || !MessageDigest.isEqual(challenge, grant.challenge().getBytes(US_ASCII))) {
            throw new Refusal(
                    ErrorCode.CODE_INVALID, "the code_verifier of this login", verifier.isEmpty() ? null : "another");
        }
    }

    private static Optional<String> bearerTokenIn(HttpServletRequest http) {
        Optional<String> header = Optional.ofNullable(http.getHeader(HttpHeaders.AUTHORIZATION))
                .filter(text -> text.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(text -> text.substring(BEARER.length()).strip());
        if (http.getParameter("access_token") == null) {
            return header;
        }
        if (header.isPresent()) {
            throw new Refusal(ErrorCode.REQUEST_INVALID, "the access token in one place", "two");
        }
        return formIn(http).find("access_token");
    }

    /** A secret, a code or a token in a URL would end up in the logs along the way. */
    private static Parameters formIn(HttpServletRequest http) {
        String type = String.valueOf(http.getContentType());
        if (!http.getMethod().equals("POST")
                || http.getQueryString() != null
                || !type.regionMatches(
                        true,
                        0,
                        MediaType.APPLICATION_FORM_URLENCODED_VALUE,
                        0,
                        MediaType.APPLICATION_FORM_URLENCODED_VALUE.length())) {
            throw new Refusal(
                    ErrorCode.REQUEST_INVALID, "a POST with every parameter in a URL-encoded form", "another request");
        }
        return Parameters.of(http.getParameterMap());
    }

    private static ResponseEntity.BodyBuilder answer(HttpStatus status) {
        return ResponseEntity.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .header(HttpHeaders.PRAGMA, "no-cache");
    }
}
