package org.ciconia.mock.login;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.mock.fault.Answer;
import org.ciconia.mock.fault.Faults;
import org.ciconia.mock.saml.Bindings;
import org.ciconia.mock.saml.Demands;
import org.ciconia.mock.saml.Received;
import org.ciconia.mock.saml.Recipient;
import org.ciconia.mock.saml.ReplyTo;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.registry.party.Registry;
import org.ciconia.registry.party.Requesters;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;

/** A test IdP's login: check the request, ask for a password, answer. */
@Controller
record MockController(
        MockIdps idps,
        Faults faults,
        Outcomes outcomes,
        Requesters requesters,
        Registry registry,
        LoginStore<MockLogin> store,
        Bindings bindings,

        Pages pages) {
    private static final Logger LOG = LoggerFactory.getLogger(MockController.class);

    @GetMapping("/{name}" + Endpoints.IDP_METADATA)
    ResponseEntity<byte[]> metadata(@PathVariable String name) {
        return Pages.metadata(idps.of(name).metadata().document());
    }

    @RequestMapping(
            path = "/{name}" + Endpoints.SSO,
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<String> begin(@PathVariable String name, Browser browser) {
        MockIdp idp = idps.of(name);
        HttpServletRequest request = browser.request();
        Received received = request.getMethod().equals("POST")
                ? bindings.posted(request.getParameterMap())
                : bindings.redirected(requireNonNullElse(request.getQueryString(), ""));
        requesters.remember(received.claimedIssuer(), browser);
        Parties parties = registry.parties();
        ReplyTo replyTo = idp.requests().verify(received, parties);
        try {
            Demands demands = Demands.of(received, SamlParty.of(parties.named(replyTo.party())));
            Login<MockLogin> login = Login.begin(browser, new MockLogin(idp.name(), replyTo, demands));
            store.save(login);
            return pages.goTo(PasswordPage.pathOf(login));
        } catch (Refusal refusal) {
            return refuse(idp, replyTo, refusal);
        }
    }

    @GetMapping(PasswordPage.PATH)
    ResponseEntity<String> askPassword(Browser browser) {
        Login<MockLogin> login = store.ofForm(browser.field("login"), browser);
        return pages.show(PasswordPage.first(login, idps.of(login.state().idp())));
    }

    @PostMapping("/login")
    ResponseEntity<String> signIn(Browser browser) {

        Login<MockLogin> login = store.ofForm(browser.field("login"), browser);
        MockIdp idp = idps.of(login.state().idp());
        if (browser.field("action").equals("cancel")) {
            store.finish(login);
            return refuse(
                    idp, login.state().replyTo(), new Refusal(ErrorCode.LOGIN_CANCELLED, "a password", "a cancel"));
        }
        String username = browser.field("username");
        Optional<Citizen> citizen = idp.authenticate(username, browser.field("password"));
        if (citizen.isEmpty()) {
            return pages.show(PasswordPage.again(login, idp, username));
        }
        store.finish(login);
        return vouchFor(citizen.get(), idp, login.state());
    }

    private ResponseEntity<String> vouchFor(Citizen citizen, MockIdp idp, MockLogin login) {
        ReplyTo replyTo = login.replyTo();
        Recipient recipient = Recipient.of(SamlParty.of(registry.parties().named(replyTo.party())));
        try {
            Answer answer = new Answer(
                    idp.responder(), recipient, replyTo, login.demands().statementAbout(citizen));
            byte[] response =
                    faults.write(idp.name(), answer, login.demands().contexts().least());
            outcomes.count(replyTo.party(), Outcomes.SUCCESS);
            return send(response, replyTo);
        } catch (Refusal refusal) {
            return refuse(idp, replyTo, refusal);
        }
    }

    private ResponseEntity<String> refuse(MockIdp idp, ReplyTo replyTo, Refusal refusal) {
        LOG.warn("{}", refusal.logLine());
        outcomes.count(replyTo.party(), refusal.error().code());
        SamlParty requester = SamlParty.of(registry.parties().named(replyTo.party()));
        return send(idp.responder().failure(requester, replyTo, refusal), replyTo);
    }

    private ResponseEntity<String> send(byte[] response, ReplyTo replyTo) {
        return pages.post(replyTo.consumerUrl(), Bindings.form(response, replyTo));
    }
}
