package org.ciconia.mock.login;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.mock.fault.Answer;
import org.ciconia.mock.fault.Faults;
import org.ciconia.mock.oidc.Provider;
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
import org.ciconia.web.login.Navigation;
import org.ciconia.web.login.Onward;
import org.ciconia.web.login.TakenSteps;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Direct;
import org.ciconia.web.page.Pages;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.transaction.support.TransactionTemplate;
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
        TakenSteps taken,
        TransactionTemplate transaction,
        Bindings bindings,
        OpenIdLogins openId,
        Navigation navigation,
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
        return navigation.begin(browser, () -> begin(idp, browser));
    }

    private Onward begin(MockIdp idp, Browser browser) {
        HttpServletRequest request = browser.request();
        Received received = request.getMethod().equals("POST")
                ? bindings.posted(request.getParameterMap())
                : bindings.redirected(requireNonNullElse(request.getQueryString(), ""));
        requesters.remember(received.claimedIssuer(), browser);
        Parties parties = registry.parties();
        ReplyTo replyTo = idp.requests().verify(received, parties);
        try {
            Demands demands = Demands.of(received, SamlParty.of(parties.named(replyTo.party())));
            return toPassword(new MockLogin(idp.name(), replyTo, demands, null), browser);
        } catch (Refusal refusal) {
            return end(null, replyTo, failure(idp, replyTo, refusal), browser);
        }
    }

    @RequestMapping(
            path = "/{name}" + Provider.AUTHORIZATION,
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<String> authorize(@PathVariable String name, Browser browser) {
        MockIdp idp = idps.of(name);
        return navigation.begin(browser, () -> {
            ReplyTo replyTo = openId.verify(browser);
            try {
                return toPassword(openId.begin(idp, replyTo, browser), browser);
            } catch (Refusal refusal) {
                return end(null, replyTo, openIdFailure(idp, replyTo, refusal), browser);
            }
        });
    }

    private Onward toPassword(MockLogin state, Browser browser) {
        Login<MockLogin> login = Login.begin(browser, state);
        Onward onward = Onward.toPage(PasswordPage.pathOf(login));
        Runnable keep = taken.keeping(browser, login, onward, TakenSteps.Stay.BRIEF);
        transaction.executeWithoutResult(status -> {
            store.save(login);
            keep.run();
        });
        return onward;
    }

    @Direct
    @GetMapping(PasswordPage.PATH)
    ResponseEntity<String> askPassword(Browser browser) {
        return navigation.show(browser, true, () -> {
            Login<MockLogin> login = store.ofForm(browser.field("login"), browser);
            MockIdp idp = idps.of(login.state().idp());
            return pages.show(browser.hint(PasswordPage.WRONG)
                    .map(username -> PasswordPage.again(login, idp, username))
                    .orElseGet(() -> PasswordPage.first(login, idp)));
        });
    }

    @Direct
    @PostMapping("/login")
    ResponseEntity<String> signIn(Browser browser) {
        return navigation.take(browser, () -> {
            Login<MockLogin> login = store.ofForm(browser.field("login"), browser);
            MockIdp idp = idps.of(login.state().idp());
            ReplyTo replyTo = login.state().replyTo();
            if (browser.field("action").equals("cancel")) {
                Refusal cancel = new Refusal(ErrorCode.LOGIN_CANCELLED, "a password", "a cancel");
                return end(
                        login,
                        replyTo,
                        login.state().openId() == null
                                ? failure(idp, replyTo, cancel)
                                : openIdFailure(idp, replyTo, cancel),
                        browser);
            }
            String username = browser.field("username");
            return idp.authenticate(username, browser.field("password"))
                    .map(citizen -> end(
                            login,
                            replyTo,
                            login.state().openId() == null
                                    ? vouchFor(citizen, idp, login.state())
                                    : codeFor(citizen, idp, login.state()),
                            browser))
                    .orElseGet(() -> Onward.toPage(
                            PasswordPage.again(login, idp, username).path().orElseThrow()));
        });
    }

    private Ending vouchFor(Citizen citizen, MockIdp idp, MockLogin login) {
        ReplyTo replyTo = login.replyTo();
        Recipient recipient = Recipient.of(SamlParty.of(registry.parties().named(replyTo.party())));
        try {
            Answer answer = new Answer(
                    idp.responder(), recipient, replyTo, login.demands().statementAbout(citizen));
            byte[] response =
                    faults.write(idp.name(), answer, login.demands().contexts().least());
            return new Ending(replyTo.consumerUrl(), Bindings.form(response, replyTo), null);
        } catch (Refusal refusal) {
            return failure(idp, replyTo, refusal);
        }
    }

    private Ending failure(MockIdp idp, ReplyTo replyTo, Refusal refusal) {
        SamlParty requester = SamlParty.of(registry.parties().named(replyTo.party()));
        return new Ending(
                replyTo.consumerUrl(),
                Bindings.form(idp.responder().failure(requester, replyTo, refusal), replyTo),
                refusal);
    }

    private Ending codeFor(Citizen citizen, MockIdp idp, MockLogin login) {
        try {
            return new Ending(openId.success(idp, login, citizen), Map.of(), null);
        } catch (Refusal refusal) {
            return openIdFailure(idp, login.replyTo(), refusal);
        }
    }

    private Ending openIdFailure(MockIdp idp, ReplyTo replyTo, Refusal refusal) {
        return new Ending(openId.failure(idp, replyTo, refusal), Map.of(), refusal);
    }

    /** @param login absent if the request was refused before one began */
    private Onward end(@Nullable Login<MockLogin> login, ReplyTo replyTo, Ending ending, Browser browser) {
        Onward onward = Onward.with(new Outbound(ending.url(), ending.form(), "", ""));
        Runnable keep = taken.keeping(browser, login, onward, TakenSteps.Stay.LASTING);
        transaction.executeWithoutResult(status -> {
            Optional.ofNullable(login).ifPresent(store::finish);
            keep.run();
        });
        Refusal refusal = ending.refusal();
        if (refusal != null) {
            LOG.warn("{}", refusal.logLine());
        }
        outcomes.count(
                replyTo.party(),
                refusal == null ? Outcomes.SUCCESS : refusal.error().code());
        return onward;
    }

    /** @param refusal absent for a success */
    private record Ending(
            String url, Map<String, String> form, @Nullable Refusal refusal) {}
}
