package org.ciconia.node.face.oidc;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.face.oidc.AuthorizationValidator.Authorization;
import org.ciconia.node.login.LoginController;
import org.ciconia.node.login.Step;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.oidc.party.RelyingParty;
import org.ciconia.oidc.party.RelyingParty.Proof;
import org.ciconia.registry.party.Requesters;
import org.ciconia.web.admission.Admission;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Direct;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import tools.jackson.databind.json.JsonMapper;

/** Takes the browser that a client sends, and begins its login. */
@Controller
record AuthorizationEndpoint(
        Admission admission,
        Clients clients,
        PushedRequests pushed,
        AuthorizationValidator validator,
        Requesters requesters,
        LoginController login,
        Pages pages,
        JsonMapper json,
        Clock clock) {

    @Direct
    @RequestMapping(
            path = OidcEndpoints.AUTHORIZATION,
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<String> authorize(Browser browser) {
        return login.begin(browser, () -> {
            admission.admit(browser.request());
            Parameters sent = Parameters.of(browser.request().getParameterMap());
            pages.prefer(languagesIn(sent));
            RelyingParty client = clients.require(sent.find("client_id")
                    .orElseThrow(() -> new Refusal(ErrorCode.MESSAGE_MISSING, "a request with a client_id", null)));
            requesters.remember(client.requesterId(), browser);
            Optional<String> uri = sent.find("request_uri").filter(found -> found.startsWith(PushedRequests.PREFIX));
            // Of a pushed request, nothing that the browser adds counts.
            Parameters request = uri.map(found -> pushed.find(client, found)).orElse(sent);
            pages.prefer(languagesIn(request));
            return begin(client, request, uri, browser);
        });
    }

    private Step begin(RelyingParty client, Parameters request, Optional<String> uri, Browser browser) {
        ReplyTo address = validator.addressOf(client, request);
        Map<String, Instant> singleUse = uri.map(
                        found -> Map.of(Crypto.sha256Hex(found), clock.instant().plus(PushedRequests.LIFETIME)))
                .orElse(Map.of());
        // Anyone can write a request in a client's name, unless the client has proved itself in pushing it.
        boolean verified = uri.isPresent() && !(client.metadata().proof() instanceof Proof.None);
        Inbound message = new Inbound(
                "request",
                client,
                verified,
                client.metadata().clientId(),
                Crypto.randomXmlId(),
                request.sha256(),
                singleUse);
        Authorization valid;
        try {
            valid = validator.validate(client, request, uri.isPresent());
            AuthorizationValidator.refusePassive(request);
        } catch (Refusal refusal) {
            return login.flow().refuse(message, json.valueToTree(address), refusal, browser);
        }
        return login.flow().begin(message, json.valueToTree(valid.replyTo()), valid::request, "", browser);
    }

    /** This only steers the pages, so nothing in it is refused. */
    private static List<String> languagesIn(Parameters request) {
        return request.all().getOrDefault("ui_locales", List.of()).stream()
                .flatMap(text -> java.util.stream.Stream.of(text.split(" ")))
                .toList();
    }
}
