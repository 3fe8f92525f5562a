package org.ciconia.node.login;

import java.util.List;
import java.util.Optional;
import org.ciconia.node.consent.Consent;
import org.ciconia.node.consent.SealedValues;
import org.ciconia.node.consent.TypeConsentPage;
import org.ciconia.node.consent.ValueConsentPage;
import org.ciconia.node.login.NodeLogin.Question;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Service;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.login.Browser;
import org.ciconia.web.login.Login;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.page.WayBack;
import org.springframework.stereotype.Component;

/** The pages on which a citizen decides something. */
@Component
record Questions(LoginStore<NodeLogin> store, Routes routes, SealedValues sealedValues, Consent consent) {
    static final String PATH = "/step/";

    Next put(Question question, Login<NodeLogin> login) {
        store.save(login.with(login.state().asking(question)));
        return new Next.Go(pathOf(question, login));
    }

    /** The login, if this browser has been put this question in it. */
    Login<NodeLogin> answered(Question question, String handle, Browser browser) {
        Login<NodeLogin> login = store.ofForm(handle, browser);
        if (!login.state().questions().contains(question)) {
            throw new Refusal(Problem.FORM_INVALID, "a form that this login has shown", question.key());
        }
        return login;
    }

    /** @param unanswered whether the citizen has just sent it without choosing */
    Next show(Question question, Login<NodeLogin> login, boolean unanswered) {
        NodeLogin state = login.state();
        Service service = state.original().service();
        Optional<String> path = Optional.of(pathOf(question, login));
        return new Next.Show(
                switch (question) {
                    case COUNTRY ->
                        new CountryPage(
                                login.handle(),
                                path,
                                service,
                                routes.countries(state.assurance()),
                                routes.countriesBelow(state.assurance()),
                                unanswered);
                    case TYPES ->
                        new TypeConsentPage(
                                login.handle(),
                                path,
                                service,
                                state.original().need(),
                                state.unticked(),
                                consent.asksValues());
                    case IDP -> new IdpPage(login.handle(), path, routes.to(routes.home(), state.assurance()));
                });
    }

    /** The values are stored nowhere, so this page has no address. */
    Next putValues(Login<NodeLogin> login, Identity identity) {
        Login<NodeLogin> waiting = login.with(login.state().sealedUnder(Crypto.randomToken()));
        store.save(waiting);
        return showValues(waiting, identity, List.of());
    }

    Next showValues(Login<NodeLogin> login, Identity identity, List<Attribute> unticked) {
        LoginRequest request = login.state().request();
        return new Next.Show(new ValueConsentPage(
                login.handle(),
                request.service(),
                identity,
                request.need(),
                consent == Consent.MERGED,
                unticked,
                sealedValues.close(sealKeyOf(login), identity)));
    }

    Identity valuesIn(String sealed, Login<NodeLogin> login) {
        return sealedValues.open(sealKeyOf(login), sealed);
    }

    private static String sealKeyOf(Login<NodeLogin> login) {
        return Optional.ofNullable(login.state().sealKey())
                .orElseThrow(() -> new Refusal(
                        Problem.FORM_INVALID, "a login that awaits consent to values", "one at another step"));
    }

    private static String pathOf(Question question, Login<NodeLogin> login) {
        return PATH + question.key() + "?login=" + login.handle() + "&" + WayBack.FROM + "="
                + login.state().replyTo().party();
    }
}
