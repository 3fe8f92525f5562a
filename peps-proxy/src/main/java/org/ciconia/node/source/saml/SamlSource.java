package org.ciconia.node.source.saml;

import java.time.Instant;
import java.util.List;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.node.login.LoginController;
import org.ciconia.node.login.LoginState;
import org.ciconia.node.source.diagnosis.TestLogins;
import org.ciconia.node.source.diagnosis.TestableSource;
import org.ciconia.registry.party.Registry;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.request.RequestWriter;
import org.ciconia.saml.response.Diagnosis;
import org.ciconia.saml.response.ResponseValidator;
import org.ciconia.saml.response.ResponseValidator.Pending;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Direct;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Asks peers and national IdPs in SAML. */
@Component
record SamlSource(RequestWriter writer, ResponseValidator validator, HttpBindings bindings) implements TestableSource {
    /** Takes their responses. */
    @Controller
    record AssertionConsumerService(
            HttpBindings bindings,
            ResponseValidator validator,
            Registry registry,
            LoginStore<LoginState> store,
            LoginController login,
            TestLogins tests,
            JsonMapper json) {
        @Direct
        @PostMapping(Endpoints.CONSUMER)
        ResponseEntity<String> receive(Browser browser) {
            // A test login is known by its RelayState, which can be read even where the response cannot.
            if (browser.field("RelayState").startsWith(TestLogins.MARK)) {
                return tests.finish(browser.field("RelayState"), browser);
            }
            return login.receiveSingleUse(browser, () -> {
                ResponseValidator.Answer<Login<LoginState>> answer = validator.validate(
                        bindings.readPost(browser.request().getParameterMap()),
                        registry.parties(),
                        requestId -> store.awaiting(requestId, browser)
                                .map(found -> new Pending<>(
                                        found,
                                        found.id(),
                                        requestId,
                                        found.state().responderName(),
                                        found.state().request())));
                JsonNode session =
                        answer.session().<JsonNode>map(json::valueToTree).orElse(null);
                return login.flow().receive(answer.login(), answer.message(), answer.identity(), session, browser);
            });
        }
    }

    @Override
    public boolean serves(Party responder) {
        return responder instanceof SamlParty;
    }

    @Override
    public Asking ask(Party responder, LoginRequest request, Browser browser) {
        return new Asking(writer.ask(SamlParty.of(responder), request));
    }

    @Override
    public Asking askInTest(Party responder, LoginRequest request, String id, Browser browser) {
        return new Asking(writer.ask(SamlParty.of(responder), request, id, id));
    }

    @Override
    public TestReport diagnose(Party responder, LoginRequest request, String id, Instant began, Browser browser) {
        SamlParty party = SamlParty.of(responder);
        LoginRequest.Demands demands =
                new LoginRequest.Demands(party.profile().forcesLogin() ? began : null, null, List.of(), null);
        return new Diagnosis(validator, party, request.withDemands(demands), id)
                .of(() -> bindings.readPost(browser.request().getParameterMap()));
    }
}
