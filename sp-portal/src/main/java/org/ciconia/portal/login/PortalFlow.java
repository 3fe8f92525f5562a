package org.ciconia.portal.login;

import org.ciconia.portal.service.Catalogue;
import org.ciconia.portal.service.PortalService;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.binding.Outbound;
import org.ciconia.saml.exchange.IdentityChecks;
import org.ciconia.saml.exchange.RequestWriter;
import org.ciconia.saml.exchange.ResponseChecks;
import org.ciconia.saml.exchange.VerifiedResponse;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.login.Browser;
import org.ciconia.web.login.Login;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.page.Failures;
import org.ciconia.web.registry.Registry;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The portal's two steps of a login: ask the node, and check its answer. */
@Component
record PortalFlow(
        Registry registry,
        Catalogue catalogue,
        RequestWriter requests,
        ResponseChecks checks,
        LoginStore<PortalLogin> store) {

    PortalFlow {
        Settings.check(
                registry.parties().responders().size() == 1, "ciconia.parties must name exactly one node, of kind idp");
    }

    sealed interface Outcome {}

    record SignedIn(
            Identity identity, String link, @Nullable String earlierSession) implements Outcome {}

    record Failed(Failure failure, String link) implements Outcome {}

    Outbound begin(String next, String country, @Nullable String earlierSession, Browser browser) {
        String link = catalogue.at(next).isPresent() ? next : catalogue.first().path();
        PortalService offer = catalogue.at(link).orElseThrow();
        LoginRequest request =
                new LoginRequest(offer.service(), offer.need(), country.isEmpty() ? null : Country.of(country));
        Party node = registry.parties().responders().iterator().next();
        RequestWriter.Sent sent = requests.ask(node, request);
        store.save(Login.begin(browser, new PortalLogin(node.name(), request, link, earlierSession)), sent.id());
        return sent.message();
    }

    Outcome receive(Inbound inbound, Browser browser) {
        VerifiedResponse response = checks.verify(inbound, registry.parties());
        Login<PortalLogin> login =
                store.awaiting(response.inResponseTo(), browser).orElseThrow(() -> checks.unclaimable(response));
        checks.claim(response, login.state().node());
        store.finish(login);
        String link = login.state().link();
        if (!response.status().succeeded()) {
            return new Failed(Failures.record(response), link);
        }
        try {
            LoginRequest request = login.state().request();
            Identity identity = checks.read(response, request.need()).identity();
            IdentityChecks.requireIdentifierBetween(
                    request.citizenCountry(), request.service().country(), identity);
            return new SignedIn(identity, link, login.state().earlierSession());
        } catch (Refusal refusal) {
            return new Failed(Failures.record(refusal), link);
        }
    }
}
