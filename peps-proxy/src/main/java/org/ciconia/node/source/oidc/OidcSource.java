package org.ciconia.node.source.oidc;

import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.node.identifier.Secrets;
import org.ciconia.node.login.LoginController;
import org.ciconia.node.login.LoginState;
import org.ciconia.node.login.Step;
import org.ciconia.node.source.diagnosis.TestLogins;
import org.ciconia.node.source.diagnosis.TestableSource;
import org.ciconia.oidc.login.AnswerValidator;
import org.ciconia.oidc.login.Attempt;
import org.ciconia.oidc.login.AuthorizationRequests;
import org.ciconia.oidc.login.Callback;
import org.ciconia.oidc.login.Diagnosis;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.oidc.party.OpenIdProvider;
import org.ciconia.registry.party.Registry;
import org.ciconia.web.admission.WaitingRoom;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Browser;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Asks national IdPs in OpenID Connect. */
@Component
record OidcSource(
        AuthorizationRequests requests, AnswerValidator validator, WaitingRoom room, Secrets secrets, Clock clock)
        implements TestableSource {

    /** Takes their answers. */
    @Controller
    record RedirectEndpoint(
            OidcSource source,
            Registry registry,
            LoginStore<LoginState> store,
            LoginController login,
            TestLogins tests) {

        @GetMapping({OidcEndpoints.CALLBACK, OidcEndpoints.CALLBACK + "/*"})
        ResponseEntity<String> receive(Browser browser) {
            String state = browser.field("state");
            if (state.startsWith(TestLogins.MARK)) {
                return tests.finish(state, browser);
            }
            Optional<Login<LoginState>> waiting = Optional.of(state)
                    .filter(text -> text.matches("[\\w.-]+"))
                    .flatMap(text -> store.awaiting(text, browser));
            Supplier<ResponseEntity<String>> answering = () -> login.respond(
                    "response",
                    browser,
                    () -> take(
                            waiting.orElseThrow(() -> new Refusal(
                                    ErrorCode.LOGIN_UNKNOWN,
                                    "the state of a login in progress",
                                    state.isEmpty() ? null : "another")),
                            state,
                            browser));
            // A reload waits for the first request, so it must wait in the same room.
            return waiting.map(found -> source.room.waitFor(found.state().responderName(), answering))
                    .orElseGet(answering);
        }

        private Step take(Login<LoginState> waiting, String state, Browser browser) {
            String asked = waiting.state().responderName();
            // It may have been asked in SAML, and have changed its protocol since.
            if (!(registry.parties().named(asked) instanceof OpenIdProvider provider)
                    || !state.matches("\\d{1,12}\\..+")) {
                throw new Refusal(ErrorCode.RESPONDER_WRONG, "an answer from " + asked, "one in OpenID Connect")
                        .about(waiting.id(), "", "");
            }
            AnswerValidator.Answer answer = source.validator.validate(
                    source.attempt(provider, waiting.state().request(), state, timeOf(state)), callbackOf(browser));
            JsonNode session = answer.idToken().map(StringNode::valueOf).orElse(null);
            return login.flow().receive(waiting, answer.message(), answer.identity(), session, browser);
        }
    }

    @Override
    public boolean serves(Party responder) {
        return responder instanceof OpenIdProvider;
    }

    /** The state begins with the time of the request, before which a forced login cannot have been. */
    @Override
    public Asking ask(Party responder, LoginRequest request, Browser browser) {
        return new Asking(askUnder(clock.instant().getEpochSecond() + "." + Crypto.randomToken(), responder, request));
    }

    @Override
    public Asking askInTest(Party responder, LoginRequest request, String id, Browser browser) {
        return new Asking(askUnder(id, responder, request));
    }

    @Override
    public TestReport diagnose(Party responder, LoginRequest request, String id, Instant began, Browser browser) {
        return room.waitFor(
                responder.name(),
                () -> new Diagnosis(validator, attempt(responder, request, id, began)).of(callbackOf(browser)));
    }

    private Outbound askUnder(String state, Party responder, LoginRequest request) {
        Attempt attempt = attempt(responder, request, state, clock.instant());
        try {
            return attempt.provider().metadata().requiresPushedAuthorizationRequests()
                    ? room.waitFor(responder.name(), () -> requests.write(attempt))
                    : requests.write(attempt);
        } catch (Refusal refusal) {
            throw refusal.concerning(responder.name());
        }
    }

    /** An identifier is an HMAC of at least three values, so none can equal the nonce or the verifier, which have two. */
    private Attempt attempt(Party responder, LoginRequest request, String state, Instant began) {
        return Attempt.of((OpenIdProvider) responder, request, state, began, new Crypto.Hmac(secrets.identifier()));
    }

    /** @param state one that a stored login waits for, so it is our own */
    private static Instant timeOf(String state) {
        return Instant.ofEpochSecond(Long.parseLong(state.substring(0, state.indexOf('.'))));
    }

    private static Callback callbackOf(Browser browser) {
        String path = browser.request()
                .getRequestURI()
                .substring(browser.request().getContextPath().length());
        return new Callback(path, browser.field("code"), browser.field("error"), browser.field("iss"));
    }
}
