package org.ciconia.node.source.oidc;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.logout.LogoutController;
import org.ciconia.node.logout.LogoutSource;
import org.ciconia.oidc.login.ProviderCalls;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.oidc.party.OpenIdProvider;
import org.ciconia.web.page.Browser;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import tools.jackson.databind.JsonNode;

/** RP-initiated logout at national OpenID providers. A session's handle is the ID token of its latest login. */
@Component
record OidcLogoutSource(OidcEndpoints ours, ProviderCalls calls) implements LogoutSource {
    /** Takes the citizens that they send back. */
    @Controller
    record PostLogoutEndpoint(LogoutController logout) {
        @GetMapping(OidcEndpoints.LOGOUT_CALLBACK)
        ResponseEntity<String> receive(Browser browser) {
            return logout.follow(logout.flow().receive((idp, state) -> answerOf(idp, state, browser), browser));
        }

        /** The protocol has no signed answer. Only the provider and this browser have seen the state. */
        private static Inbound answerOf(Party idp, String state, Browser browser) {
            if (!(idp instanceof OpenIdProvider provider)) {
                throw new Refusal(ErrorCode.RESPONDER_WRONG, "an answer from " + idp.name(), "one in OpenID Connect");
            }
            if (!browser.field("state").equals(state)) {
                throw new Refusal(ErrorCode.IN_RESPONSE_TO_WRONG, "the state of our request", "another");
            }
            if (!browser.field("error").isEmpty()) {
                throw new Refusal(ErrorCode.LOGOUT_FAILED, "a success from " + idp.name(), "an error");
            }
            return new Inbound(
                    "logout-response", provider, false, provider.issuer(), state, Crypto.sha256Hex(state), Map.of());
        }
    }

    @Override
    public boolean keepsSessionAt(Party responder) {
        return responder instanceof OpenIdProvider provider && !provider.forcesLogin();
    }

    /** Without the ID token, the provider will ask the citizen to confirm. */
    @Override
    public Optional<Outbound> ask(Party idp, @Nullable JsonNode session) {
        OpenIdProvider provider = (OpenIdProvider) idp;
        String state = Crypto.randomToken();
        Map<String, String> parameters = new LinkedHashMap<>();
        Optional.ofNullable(session)
                .filter(JsonNode::isString)
                .ifPresent(token -> parameters.put("id_token_hint", token.asString()));
        parameters.put("client_id", calls.clientId(provider));
        parameters.put("post_logout_redirect_uri", ours.url(OidcEndpoints.LOGOUT_CALLBACK));
        parameters.put("state", state);
        String query = ProviderCalls.encoded(parameters);
        return Optional.ofNullable(provider.metadata().getEndSessionEndpointURI())
                .flatMap(endpoint -> WebUrls.parse(endpoint.toString()))
                .filter(endpoint -> endpoint.getRawFragment() == null)
                .map(endpoint -> new Outbound(
                        endpoint + (endpoint.getRawQuery() == null ? "?" : "&") + query,
                        Map.of(),
                        state,
                        Crypto.sha256Hex(query),
                        "ui_locales"));
    }
}
