package org.ciconia.node.login;

import java.util.List;
import org.ciconia.node.consent.Consent;
import org.ciconia.node.login.NodeLogin.Question;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.exchange.RequestChecks;
import org.ciconia.saml.exchange.RequestWriter;
import org.ciconia.saml.exchange.ResponseChecks;
import org.ciconia.saml.exchange.Translation;
import org.ciconia.saml.exchange.VerifiedRequest;
import org.ciconia.saml.exchange.VerifiedResponse;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.party.Party;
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
        Consent consent,
        Questions questions,
        RequestWriter requests,
        Answers answers,
        Replies replies,
        LoginStore<NodeLogin> store) {

    /** @param country the unsigned parameter, which counts only if the request names no country */
    Next begin(Inbound inbound, String country, Browser browser) {
        VerifiedRequest verified = requestChecks.verify(inbound, registry.parties());
        try {
            Login<NodeLogin> login = Login.begin(browser, NodeLogin.of(verified));
            LoginRequest request = login.state().original();
            if (login.state().foreign()) {
                List<Party> idps = routes.forPeer(request);
                return consent.asksTypes() ? questions.put(Question.TYPES, login) : askOneOf(idps, login);
            }
            return routes.forService(request, country)
                    .map(able -> askOneOf(able, login))
                    .orElseGet(() -> questions.put(Question.COUNTRY, login));
        } catch (Refusal refusal) {
            return replies.fail(verified.replyTo(), null, Failures.record(refusal));
        }
    }

    Next show(Question question, String handle, Browser browser) {
        Login<NodeLogin> login = questions.answered(question, handle, browser);
        return replies.orFail(login, () -> questions.show(question, login, false));
    }

    Next chooseCountry(String handle, boolean proceed, String country, Browser browser) {
        Login<NodeLogin> login = questions.answered(Question.COUNTRY, handle, browser);
        return replies.orFail(login, () -> {
            requireYes(proceed, Problem.LOGIN_CANCELLED);
            return country.isEmpty()
                    ? questions.show(Question.COUNTRY, login, true)
                    : askOneOf(routes.to(Country.of(country), login.state().assurance()), login);
        });
    }

    Next consentToTypes(String handle, boolean agreed, List<String> ticked, Browser browser) {
        Login<NodeLogin> login = questions.answered(Question.TYPES, handle, browser);
        return replies.orFail(login, () -> {
            requireYes(agreed, Problem.TYPE_CONSENT_REFUSED);
            return askOneOf(
                    routes.forPeer(login.state().original()),
                    login.with(login.state().keeping(ticked)));
        });
    }

    /** @param name empty to cancel */
    Next chooseIdp(String handle, String name, Browser browser) {
        Login<NodeLogin> login = questions.answered(Question.IDP, handle, browser);
        return replies.orFail(login, () -> {
            requireYes(!name.isEmpty(), Problem.LOGIN_CANCELLED);
            return ask(login, routes.toChosenIdp(name, login.state().assurance()));
        });
    }

    Next receive(Inbound inbound, Browser browser) {
        VerifiedResponse response = responseChecks.verify(inbound, registry.parties());
        Login<NodeLogin> login = response.checking(() -> claim(response, browser));
        if (!response.status().succeeded()) {
            return replies.fail(login, Failures.record(response));
        }
        return replies.orFail(login, () -> {
            Party requester = registry.parties().named(login.state().replyTo().party());
            Identity identity = answers.identityIn(
                    response, login.state().request(), requester, login.state().replyTo());
            if (!login.state().foreign()) {
                return replies.succeed(login, identity, browser);
            }
            return consent.asksValuesOf(identity)
                    ? questions.putValues(login, identity)
                    : replies.succeed(login, consent.notedIn(identity), browser);
        });
    }

    /** @param ticked counts only where the two consent steps are merged */
    Next consentToValues(String handle, boolean agreed, String sealed, List<String> ticked, Browser browser) {
        Login<NodeLogin> shown = store.ofForm(handle, browser);
        Identity identity = questions.valuesIn(sealed, shown);
        Login<NodeLogin> login =
                consent == Consent.MERGED ? shown.with(shown.state().keeping(ticked)) : shown;
        return replies.orFail(login, () -> {
            requireYes(agreed, Problem.VALUE_CONSENT_REFUSED);
            routes.toChosenIdp(login.state().responderName(), login.state().assurance());
            return replies.succeed(
                    login, consent.notedIn(identity.without(login.state().unticked())), browser);
        });
    }

    /** For a change of language. */
    Next showValues(String handle, String sealed, List<String> ticked, Browser browser) {
        Login<NodeLogin> login = store.ofForm(handle, browser);
        return questions.showValues(
                login,
                questions.valuesIn(sealed, login),
                login.state().keeping(ticked).unticked());
    }

    private Login<NodeLogin> claim(VerifiedResponse response, Browser browser) {
        Login<NodeLogin> login = store.awaiting(response.inResponseTo(), browser)
                .orElseThrow(() -> responseChecks.unclaimable(response));
        responseChecks.claim(response, login.state().responderName());
        return login;
    }

    private Next askOneOf(List<Party> able, Login<NodeLogin> login) {
        return able.size() == 1 ? ask(login, able.get(0)) : questions.put(Question.IDP, login);
    }

    private Next ask(Login<NodeLogin> login, Party responder) {
        LoginRequest request = login.state().request().withCitizenCountry(responder.country());
        RequestWriter.Sent sent =
                requests.ask(responder, request.withNeed(Translation.toward(responder, request.need())));
        store.save(login.with(login.state().routedTo(responder)), sent.id());
        return new Next.Ask(responder, sent.message());
    }

    private static void requireYes(boolean yes, Problem otherwise) {
        if (!yes) {
            throw new Refusal(otherwise, "the citizen to go on", "a no");
        }
    }
}
