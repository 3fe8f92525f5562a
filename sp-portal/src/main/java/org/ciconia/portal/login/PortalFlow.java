package org.ciconia.portal.login;

import static java.util.Objects.requireNonNull;

import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.portal.node.TrustedNode;
import org.ciconia.portal.service.Catalogue;
import org.ciconia.portal.service.PortalService;
import org.ciconia.portal.session.Session;
import org.ciconia.portal.session.Sessions;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.request.RequestWriter;
import org.ciconia.saml.response.ResponseValidator;
import org.ciconia.saml.response.ResponseValidator.Pending;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Browser;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The portal's two steps of a login: ask the node, and check its answer. */
@Component
record PortalFlow(
        TrustedNode trusted,
        Catalogue catalogue,
        RequestWriter requests,
        ResponseValidator validator,
        LoginStore<PortalLogin> store,
        ReplayCache replays,
        Sessions sessions,
        TransactionTemplate transaction) {
    private static final Logger LOG = LoggerFactory.getLogger(PortalFlow.class);

    /**
     * @param link the page that the citizen asked for
     * @param refusal absent if the citizen is now signed in
     */
    record Outcome(String link, @Nullable Refusal refusal) {}

    Outbound begin(String next, String country, Browser browser) {
        String link = catalogue.at(next).isPresent() ? next : catalogue.first().path();
        PortalService offer = catalogue.at(link).orElseThrow();
        LoginRequest request =
                new LoginRequest(offer.service(), offer.requirements(), country.isEmpty() ? null : Country.of(country));
        SamlParty node = SamlParty.of(trusted.get().responders().iterator().next());
        Outbound sent = requests.ask(node, request);
        store.save(
                Login.begin(browser, new PortalLogin(node.name(), request, link, sessions.current(browser))),
                sent.id());
        return sent;
    }

    Outcome receive(SamlMessage message, Browser browser) {
        ResponseValidator.Answer<Login<PortalLogin>> answer = validator.validate(
                message,
                trusted.get(),
                requestId -> store.awaiting(requestId, browser)
                        .map(found -> new Pending<>(
                                found,
                                found.id(),
                                requestId,
                                found.state().node(),
                                found.state().request())));
        PortalLogin login = answer.login().state();
        return requireNonNull(transaction.execute(status -> {
            answer.message().spendIn(replays);
            store.finish(answer.login());
            try {
                sessions.signIn(
                        Session.from(answer.identity().get(), browser.address()), login.earlierSession(), browser);
                return new Outcome(login.link(), null);
            } catch (Refusal refusal) {
                LOG.warn("{}", refusal.logLine());
                return new Outcome(login.link(), refusal);
            }
        }));
    }
}
