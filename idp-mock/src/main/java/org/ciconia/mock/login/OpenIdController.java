package org.ciconia.mock.login;

import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.token.BearerTokenError;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.text.ParseException;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.mock.fault.OpenIdFaults;
import org.ciconia.mock.oidc.Client;
import org.ciconia.mock.oidc.Grants;
import org.ciconia.mock.oidc.Provider;
import org.ciconia.mock.oidc.SigningKey;
import org.ciconia.registry.party.Registry;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RestController;

/** A provider's endpoints, apart from the one that begins a login. */
@RestController
record OpenIdController(MockIdps idps, Grants grants, OpenIdFaults faults, Registry registry) {
    private static final Logger LOG = LoggerFactory.getLogger(OpenIdController.class);

    @GetMapping("/{name}" + Provider.DISCOVERY)
    ResponseEntity<Map<String, Object>> discovery(@PathVariable String name) {
        return json(200, idps.of(name).provider().discovery());
    }

    @GetMapping("/{name}" + Provider.KEYS)
    ResponseEntity<Map<String, Object>> keys(@PathVariable String name) {
        MockIdp idp = idps.of(name);
        return json(
                200,
                new JWKSet(faults.published(idp.name(), idp.provider()).stream()
                                .map(SigningKey::published)
                                .toList())
                        .toJSONObject());
    }

    @PostMapping("/{name}" + Provider.TOKEN)
    ResponseEntity<Map<String, Object>> token(@PathVariable String name, HttpServletRequest request) {
        MockIdp idp = idps.of(name);
        try {
            Grants.Grant grant = grants.redeem(idp.provider(), request.getParameterMap(), registry.parties());
            Citizen citizen = Optional.ofNullable(idp.citizens().get(grant.username()))
                    .orElseThrow(() -> new Refusal(ErrorCode.CODE_INVALID, "a citizen who is still in the file", null));
            return json(
                    200,
                    grants.response(
                            faults.spoil(idp.name(), grants.tokensFor(grant, citizen, idp.provider()), grant),
                            idp.provider()));
        } catch (Grants.Denied denied) {
            LOG.warn("A token request is refused. {}", denied.getMessage());
            return json(denied.status(), denied.body());
        }
    }

    @RequestMapping(
            path = "/{name}" + Provider.USERINFO,
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<Map<String, Object>> userinfo(@PathVariable String name, HttpServletRequest request) {
        return grants.userinfo(idps.of(name).provider(), request.getHeader(HttpHeaders.AUTHORIZATION))
                .map(claims -> json(200, claims))
                .orElseGet(() -> ResponseEntity.status(HttpStatus.UNAUTHORIZED)
                        .header(HttpHeaders.WWW_AUTHENTICATE, BearerTokenError.INVALID_TOKEN.toWWWAuthenticateHeader())
                        .build());
    }

    /** There is no session to end, so the hint only names the client, and need not be verified. */
    @RequestMapping(
            path = "/{name}" + Provider.LOGOUT,
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<String> signOut(@PathVariable String name, Browser browser) {
        idps.of(name);
        Client client = Client.withId(
                browser.field("client_id").isEmpty()
                        ? audienceOf(browser.field("id_token_hint"))
                        : browser.field("client_id"),
                registry.parties());
        Refusal.unlessEqual(
                ErrorCode.CONSUMER_URL_UNKNOWN, client.logoutUri(), browser.field("post_logout_redirect_uri"));
        String state = browser.field("state");
        return Pages.redirect(client.logoutUri()
                + (state.isEmpty() ? "" : "?state=" + URLEncoder.encode(state, StandardCharsets.UTF_8)));
    }

    private static String audienceOf(String hint) {
        try {
            return String.join(" ", SignedJWT.parse(hint).getJWTClaimsSet().getAudience());
        } catch (ParseException | IllegalArgumentException e) {
            throw new Refusal(ErrorCode.REQUEST_INVALID, "a client_id or an id_token_hint", "neither");
        }
    }

    private static ResponseEntity<Map<String, Object>> json(int status, Map<String, Object> body) {
        return ResponseEntity.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .body(body);
    }
}
