package org.ciconia.mock.login;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Optional;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.mock.fault.Answer;
import org.ciconia.mock.fault.Faults;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.exchange.IdentityChecks;
import org.ciconia.saml.exchange.ReplyTo;
import org.ciconia.saml.exchange.VerifiedRequest;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.login.Browser;
import org.ciconia.web.login.Cookies;
import org.ciconia.web.login.Inputs;
import org.ciconia.web.login.Login;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.Requesters;
import org.ciconia.web.page.Failures;
import org.ciconia.web.page.Pages;
import org.ciconia.web.registry.Outcomes;
import org.ciconia.web.registry.Registry;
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
        Inputs inputs,
        Cookies cookies,
        Pages pages) {
    @GetMapping("/{name}" + Endpoints.IDP_METADATA)
    ResponseEntity<byte[]> metadata(@PathVariable String name) {
        return Pages.metadata(idps.of(name).metadata().testIdp());
    }

    @RequestMapping(
            path = "/{name}" + Endpoints.SSO,
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<String> begin(@PathVariable String name, HttpServletRequest request, HttpServletResponse response) {
        MockIdp idp = idps.of(name);
        Inbound message = inputs.message(request);
        requesters.remember(message.claimedIssuer(), request, response);
        VerifiedRequest verified = idp.checks().verify(message, registry.parties());
        try {
            Need need = verified.read().need();
            Login<MockLogin> login = Login.begin(
                    cookies.browser(request, response), new MockLogin(idp.name(), verified.replyTo(), need));
            store.save(login);
            return pages.goTo(PasswordPage.pathOf(login));
        } catch (Refusal refusal) {
            return refuse(idp, verified.replyTo(), refusal);
        }
    }

    @GetMapping(PasswordPage.PATH)
    ResponseEntity<String> askPassword(HttpServletRequest request, HttpServletResponse response) {
        Login<MockLogin> login = store.ofForm(Inputs.field(request, "login"), cookies.browser(request, response));
        return pages.show(PasswordPage.first(login, idps.of(login.state().idp())));
    }

    @PostMapping("/login")
    ResponseEntity<String> signIn(HttpServletRequest request, HttpServletResponse response) {
        Browser browser = cookies.browser(request, response);
        Login<MockLogin> login = store.ofForm(Inputs.field(request, "login"), browser);
        MockIdp idp = idps.of(login.state().idp());
        if (Inputs.field(request, "action").equals("cancel")) {
            store.finish(login);
            return refuse(idp, login.state().replyTo(), new Refusal(Problem.LOGIN_CANCELLED, "a password", "a cancel"));
        }
        String username = Inputs.field(request, "username");
        Optional<Citizen> citizen = idp.authenticate(username, Inputs.field(request, "password"));
        if (citizen.isEmpty()) {
            return pages.show(PasswordPage.again(login, idp, username));
        }
        store.finish(login);
        return vouchFor(citizen.get(), idp, login.state(), browser);
    }

    /** Like many real IdPs it sends all that it holds, and leaves the choosing to the node. */
    private ResponseEntity<String> vouchFor(Citizen citizen, MockIdp idp, MockLogin login, Browser browser) {
        try {
            Identity identity = IdentityChecks.requireLevel(citizen.identity(), login.need());
            Party requester = registry.parties().named(login.replyTo().party());
            outcomes.count(requester.name(), Outcomes.SUCCESS);
            return pages.send(faults.send(
                    idp.name(),
                    new Answer(
                            idp.responses(),
                            requester,
                            login.replyTo(),
                            login.need(),
                            citizen.username(),
                            identity,
                            browser.address())));
        } catch (Refusal refusal) {
            return refuse(idp, login.replyTo(), refusal);
        }
    }

    private ResponseEntity<String> refuse(MockIdp idp, ReplyTo replyTo, Refusal refusal) {
        outcomes.count(replyTo.party(), refusal.problem().code());
        return pages.send(
                idp.responses().failure(registry.parties().named(replyTo.party()), replyTo, Failures.record(refusal)));
    }
}
