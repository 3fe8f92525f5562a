package org.ciconia.node.face.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.logout.LogoutController;
import org.ciconia.node.logout.LogoutFace;
import org.ciconia.oidc.keys.Signatures;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.oidc.party.RelyingParty;
import org.ciconia.web.login.Onward;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** RP-initiated logout, for OpenID Connect clients. */
@Component
record OidcLogoutFace() implements LogoutFace {
    private static final String REDIRECT_URI = "post_logout_redirect_uri";
    private static final String STATE = "state";
    private static final int LONGEST_STATE = 1024;

    /** Takes their requests. */
    @Controller
    record EndSessionEndpoint(
            Clients clients, IdTokens idTokens, LogoutController logout, Pages pages, JsonMapper json) {
        @RequestMapping(
                path = OidcEndpoints.LOGOUT,
                method = {RequestMethod.GET, RequestMethod.POST})
        ResponseEntity<String> receive(Browser browser) {
            Parameters request = Parameters.of(browser.request().getParameterMap());
            pages.prefer(browser.fields("ui_locales").stream()
                    .flatMap(tags -> Stream.of(tags.split(" ")))
                    .toList());
            return logout.begin(browser, () -> begin(request, browser));
        }

        private Onward begin(Parameters request, Browser browser) {
            Optional<String> hint = request.find("id_token_hint", IdTokens.LONGEST);
            Optional<String> clientId = request.find("client_id")
                    .or(() -> hint.flatMap(
                            token -> idTokens.hint(token).getAudience().stream().findFirst()));
            if (clientId.isEmpty()) {
                if (request.has(REDIRECT_URI)) {
                    throw new Refusal(
                            ErrorCode.REQUEST_INVALID, "id_token_hint or client_id beside " + REDIRECT_URI, "neither");
                }
                return logout.flow().beginWithoutService(null, browser);
            }
            RelyingParty client = clients.require(clientId.get());
            try {
                Optional<String> subject = hint.map(token -> idTokens.subjectIn(token, client));
                Inbound message = new Inbound(
                        "logout-request",
                        client,
                        subject.isPresent(),
                        clientId.get(),
                        hint.map(EndSessionEndpoint::idOf).orElseGet(Crypto::randomXmlId),
                        request.sha256(),
                        Map.of());
                return logout.flow().begin(message, replyTo(request, client), subject.orElse(null), browser);
            } catch (Refusal refusal) {
                throw refusal.about("", "", request.sha256()).concerning(client.name());
            }
        }

        /** Leaves out the signature, which anyone can spell in several ways. */
        private static String idOf(String hint) {
            return Crypto.sha256Hex(new String(Signatures.parse(hint).getSigningInput(), UTF_8));
        }

        private JsonNode replyTo(Parameters request, RelyingParty client) {
            Map<String, String> replyTo = new HashMap<>();
            request.find(STATE, LONGEST_STATE).ifPresent(state -> replyTo.put(STATE, state));
            request.find(REDIRECT_URI).ifPresent(uri -> {
                List<String> registered = client.metadata().postLogoutRedirectUris();
                if (!registered.contains(uri)) {
                    throw new Refusal(
                            ErrorCode.CONSUMER_URL_UNKNOWN, "a " + REDIRECT_URI + " among " + registered, uri);
                }
                replyTo.put(REDIRECT_URI, uri);
            });
            return json.valueToTree(replyTo);
        }
    }

    @Override
    public boolean serves(Party requester) {
        return requester instanceof RelyingParty;
    }

    /** The protocol has no word for a logout that is not complete. */
    @Override
    public Optional<Outbound> answer(Party requester, JsonNode replyTo, boolean complete) {
        return Optional.ofNullable(replyTo.get(REDIRECT_URI))
                .map(JsonNode::asString)
                // The operator may have taken the address off the client's list since the request came.
                .filter(((RelyingParty) requester).metadata().postLogoutRedirectUris()::contains)
                .map(uri -> replyTo.has(STATE)
                        ? WebUrls.withQuery(
                                uri,
                                STATE + "="
                                        + URLEncoder.encode(replyTo.get(STATE).asString(), UTF_8))
                        : uri)
                .map(url -> new Outbound(url, Map.of(), Crypto.randomXmlId(), Crypto.sha256Hex(url), null));
    }
}
