package org.ciconia.node.login;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.ciconia.node.consent.SealedValues;
import org.ciconia.node.consent.TypeConsentPage;
import org.ciconia.node.consent.ValueConsentPage;
import org.ciconia.node.login.NodeLogin.Step;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.exchange.RequestChecks;
import org.ciconia.saml.exchange.RequestWriter;
import org.ciconia.saml.exchange.ResponseChecks;
import org.ciconia.saml.exchange.Translation;
import org.ciconia.saml.exchange.VerifiedRequest;
import org.ciconia.saml.exchange.VerifiedResponse;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Service;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.login.Browser;
import org.ciconia.web.login.Login;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.page.Failures;
import org.ciconia.web.registry.Registry;
import org.springframework.stereotype.Component;

/**
 * A login through a node, from top to bottom.
 *
 * <pre>
 * a service asks:  begin → chooseCountry  → chooseIdp → (peer or national IdP) → receive → answer
 * a peer asks:     begin → consentToTypes → chooseIdp → (national IdP) → receive → consentToValues → answer
 * </pre>
 *
 * A refusal before the request or the login is established ends on a page. After that it is answered in SAML.
 */
@Component
record LoginFlow(
        Registry registry,
        RequestChecks requestChecks,
        ResponseChecks responseChecks,
        Routes routes,
        RequestWriter requests,
        Answers answers,
        SealedValues sealedValues,
        Replies replies,
        LoginStore<NodeLogin> store) {

    /** @param country the unsigned parameter, which counts only if the request names no country */
    Next begin(Inbound inbound, String country, Browser browser) {
        VerifiedRequest verified = requestChecks.verify(inbound, registry.parties());
        try {
            LoginRequest request = verified.read();
            boolean foreign = verified.party().kind() == PartyKind.PEER;
            Login<NodeLogin> login =
                    Login.begin(browser, new NodeLogin(Step.COUNTRY, verified.replyTo(), foreign, request, null, null));
            if (foreign) {
                routes.requireOurs(request);
                return askTypeConsent(login);
            }
            return routeOf(request, verified.namedIdps(), country)
                    .map(able -> askOneOf(able, login))
                    .orElseGet(() -> askCountry(login));
        } catch (Refusal refusal) {
            return replies.fail(verified.replyTo(), Failures.record(refusal));
        }
    }

    Next chooseCountry(String handle, boolean proceed, String country, Browser browser) {
        Login<NodeLogin> login = at(Step.COUNTRY, handle, browser);
        if (proceed && country.isEmpty()) {
            return new Next.Show(countryPage(login, true));
        }
        return replies.orFail(login, () -> {
            requireYes(proceed, Problem.LOGIN_CANCELLED);
            return askOneOf(routes.to(Country.of(country), login.state().assurance()), login);
        });
    }

    Next consentToTypes(String handle, boolean agreed, List<String> ticked, Browser browser) {
        Login<NodeLogin> login = at(Step.TYPE_CONSENT, handle, browser);
        return replies.orFail(login, () -> {
            requireYes(agreed, Problem.TYPE_CONSENT_REFUSED);
            Need consented =
                    login.state().request().need().keepingOptional(attribute -> ticked.contains(attribute.key()));
            return askOneOf(
                    routes.to(routes.home(), consented.assurance()),
                    login.with(login.state().needing(consented)));
        });
    }

    /** @param name empty to cancel */
    Next chooseIdp(String handle, String name, Browser browser) {
        Login<NodeLogin> login = at(Step.IDP, handle, browser);
        return replies.orFail(login, () -> {
            requireYes(!name.isEmpty(), Problem.LOGIN_CANCELLED);
            return ask(
                    login,
                    routes.to(routes.home(), login.state().assurance()).stream()
                            .filter(idp -> idp.name().equals(name))
                            .findFirst()
                            .orElseThrow(
                                    () -> new Refusal(Problem.IDP_UNAVAILABLE, "an enabled IdP at this level", name)));
        });
    }

    Next receive(Inbound inbound, Browser browser) {
        VerifiedResponse response = responseChecks.verify(inbound, registry.parties());
        Login<NodeLogin> login = store.awaiting(response.inResponseTo(), browser)
                .orElseThrow(() -> responseChecks.unclaimable(response));
        responseChecks.claim(response, login.state().responderName());
        if (!response.status().succeeded()) {
            return replies.fail(login, Failures.record(response));
        }
        return replies.orFail(login, () -> {
            Party requester = registry.parties().named(login.state().replyTo().party());
            Identity identity = answers.identityIn(response, login.state().request(), requester);
            return login.state().foreign()
                    ? askValueConsent(login, identity)
                    : replies.succeed(login, identity, browser);
        });
    }

    Next consentToValues(String handle, boolean agreed, String sealed, Browser browser) {
        Login<NodeLogin> login = at(Step.VALUE_CONSENT, handle, browser);
        Identity identity = sealedValues.open(requireNonNull(login.state().sealKey()), sealed);
        return replies.orFail(login, () -> {
            requireYes(agreed, Problem.VALUE_CONSENT_REFUSED);
            return replies.succeed(login, identity, browser);
        });
    }

    private Optional<List<Party>> routeOf(LoginRequest request, List<String> namedIdps, String countryParameter) {
        Assurance level = request.need().assurance();
        Country named = request.citizenCountry();
        Optional<List<Party>> bySignedRequest = (named == null || named.equals(routes.home())
                        ? routes.toNamedIdp(namedIdps, level)
                        : Optional.<Party>empty())
                .map(List::of)
                .or(() -> Optional.ofNullable(named).map(country -> routes.to(country, level)));
        return bySignedRequest.isPresent() || countryParameter.isEmpty()
                ? bySignedRequest
                : Optional.of(routes.to(Country.of(countryParameter), level));
    }

    private Next askCountry(Login<NodeLogin> login) {
        CountryPage page = countryPage(login, false);
        if (page.countries().isEmpty()) {
            throw new Refusal(
                    Problem.LEVEL_UNAVAILABLE,
                    "a level that some country can reach",
                    login.state().request().need().assurance());
        }
        store.save(login);
        return new Next.Show(page);
    }

    private CountryPage countryPage(Login<NodeLogin> login, boolean unanswered) {
        LoginRequest request = login.state().request();
        return new CountryPage(
                login.handle(),
                request.service(),
                routes.countries(request.need().assurance()),
                unanswered);
    }

    private Next askTypeConsent(Login<NodeLogin> login) {
        store.save(login.with(login.state().at(Step.TYPE_CONSENT)));
        LoginRequest request = login.state().request();
        return new Next.Show(new TypeConsentPage(login.handle(), request.service(), request.need()));
    }

    private Next askOneOf(List<Party> able, Login<NodeLogin> login) {
        if (able.size() == 1) {
            return ask(login, able.get(0));
        }
        store.save(login.with(login.state().at(Step.IDP)));
        return new Next.Show(new IdpPage(login.handle(), able));
    }

    private Next ask(Login<NodeLogin> login, Party responder) {
        NodeLogin waiting = login.state().routedTo(responder).at(Step.ANSWER);
        Need asked = Translation.toward(responder, waiting.request().need());
        RequestWriter.Sent sent = requests.ask(responder, waiting.request().withNeed(asked));
        store.save(login.with(waiting), sent.id());
        return new Next.Send(sent.message());
    }

    private Next askValueConsent(Login<NodeLogin> login, Identity identity) {
        String key = Crypto.randomToken();
        store.save(login.with(login.state().sealedUnder(key)));
        Service service = login.state().request().service();
        return new Next.Show(
                new ValueConsentPage(login.handle(), service, identity, sealedValues.close(key, identity)));
    }

    private Login<NodeLogin> at(Step step, String handle, Browser browser) {
        Login<NodeLogin> login = store.ofForm(handle, browser);
        Refusal.unlessEqual(
                Problem.MESSAGE_REPLAYED, "the form for " + login.state().step(), "the form for " + step);
        return login;
    }

    private static void requireYes(boolean yes, Problem otherwise) {
        if (!yes) {
            throw new Refusal(otherwise, "the citizen to go on", "a no");
        }
    }
}
