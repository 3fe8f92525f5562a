package org.ciconia.node.login;

import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.release.AttributeRelease;
import org.ciconia.identity.release.AttributeRelease.Dialect;
import org.ciconia.node.consent.Consent;
import org.ciconia.node.identifier.Identifiers;
import org.ciconia.node.login.LoginState.Question;
import org.ciconia.node.logout.IdpSessions;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Failures;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * A login through a node, from top to bottom, in no protocol.
 *
 * <pre>
 * a service asks:  begin → chooseCountry  → chooseIdp → (peer or national IdP) → receive → answer
 * a peer asks:     begin → consentToTypes → chooseIdp → (national IdP) → receive → consentToValues → answer
 * </pre>
 *
 * Each step first decides, and writes nothing. {@link Commits} then stores it with its audit records, in one transaction. A refusal
 * in a decision is sent to the requester. Any other ends on a page, and leaves the login as it was.
 */
@Component
public record LoginFlow(
        List<Face> faces,
        Sources sources,
        Routes routes,
        Consent consent,
        ServiceTitles titles,
        Identifiers identifiers,
        IdpSessions sessions,
        LoginStore<LoginState> store,
        Commits commits,
        Failures failures,
        Clock clock) {
    static final String UNANSWERED = "unanswered";

    /**
     * @param content reads what the verified request asks for, and may refuse it
     * @param country the unsigned parameter, which counts only if the request names no country
     */
    public Step begin(
            Inbound request, JsonNode replyTo, Supplier<LoginRequest> content, String country, Browser browser) {
        Party requester = request.sender();
        Login<LoginState> login;
        try {
            login = Login.begin(browser, LoginState.of(requester, replyTo, titles.in(content.get(), requester)));
        } catch (Refusal refusal) {
            return refuse(request, replyTo, refusal, browser);
        }
        return step(login, request, browser, () -> {
            LoginRequest asked = login.state().original();
            if (login.state().foreign()) {
                List<Party> idps = routes.forPeer(asked, sources);
                return consent.asksTypes() ? ask(Question.TYPES, login) : askOneOf(idps, login, browser);
            }
            return routes.forService(asked, country, sources)
                    .map(able -> askOneOf(able, login, browser))
                    .orElseGet(() -> ask(Question.COUNTRY, login));
        });
    }

    /** Answers a request for which no login begins. */
    public Step refuse(Inbound request, JsonNode replyTo, Refusal refusal, Browser browser) {
        return commits.take(
                "",
                request,
                browser,
                () -> {},
                () -> request.verified()
                        ? failure(null, request.sender(), replyTo, refusal)
                        : turnAway(request, replyTo, refusal, browser));
    }

    /** @param unanswered whether the citizen has just sent the form without choosing */
    Step show(Question question, String handle, boolean unanswered, Browser browser) {
        Login<LoginState> login = thatAsked(question, handle, browser);
        return step(login, null, browser, () -> page(question, login, unanswered));
    }

    Step chooseCountry(String handle, boolean proceed, String country, Browser browser) {
        Login<LoginState> login = thatAsked(Question.COUNTRY, handle, browser);
        return step(login, null, browser, () -> {
            requireYes(proceed, ErrorCode.LOGIN_CANCELLED);
            return country.isEmpty()
                    ? page(Question.COUNTRY, login, true)
                    : askOneOf(
                            routes.to(
                                    Country.of(country),
                                    login.state().original().requirements(),
                                    sources),
                            login,
                            browser);
        });
    }

    Step consentToTypes(String handle, boolean agreed, List<String> ticked, Browser browser) {
        Login<LoginState> login = thatAsked(Question.TYPES, handle, browser);
        return step(login, null, browser, () -> {
            requireYes(agreed, ErrorCode.TYPE_CONSENT_REFUSED);
            return askOneOf(
                    routes.forPeer(login.state().original(), sources),
                    login.with(login.state().keeping(ticked)),
                    browser);
        });
    }

    /** @param name empty to cancel */
    Step chooseIdp(String handle, String name, Browser browser) {
        Login<LoginState> login = thatAsked(Question.IDP, handle, browser);
        return step(login, null, browser, () -> {
            requireYes(!name.isEmpty(), ErrorCode.LOGIN_CANCELLED);
            routes.requireUsableIdp(name, login.state().assurance());
            return askSource(routes.party(name), login, browser);
        });
    }

    /**
     * For a citizen who waits on a source's own page, and wants a new request to the same IdP.
     *
     * @param source one that serves this IdP
     */
    public Step askAgain(Login<LoginState> login, Source source, Browser browser) {
        return step(login, null, browser, () -> {
            String name = login.state().responderName();
            routes.requireUsableIdp(name, login.state().assurance());
            return askSource(source, routes.party(name), login, browser);
        });
    }

    /** Tells the requester why the login cannot go on. */
    public Step end(Login<LoginState> login, Refusal why, Browser browser) {
        return step(login, null, browser, () -> {
            throw why;
        });
    }

    /**
     * @param verified gives the identity that has passed the source's checks, or throws their refusal
     * @param session what the source would need to end the responder's session; absent if the answer names none
     */
    public Step receive(
            Login<LoginState> login,
            Inbound response,
            Supplier<Identity> verified,
            @Nullable JsonNode session,
            Browser browser) {
        return step(login, response, browser, () -> {
            Identity identity = notingSession(
                    () -> released(verified.get(), response.sender(), login.state()),
                    response.sender(),
                    session,
                    login.state(),
                    browser);
            if (!login.state().foreign() && !isConsentDemanded(login.state())) {
                return succeed(login, identity, browser);
            }
            if (login.state().foreign() && !consent.asksValuesOf(identity)) {
                return succeed(login, consent.notedIn(identity), browser);
            }
            return new Step.AskCitizen(
                    login.with(login.state().holding(consent.sealFor(browser, identity))),
                    StepPaths.of(StepPaths.VALUES, login));
        });
    }

    Step showValues(String handle, Browser browser) {
        Login<LoginState> login = store.ofForm(handle, browser);
        LoginState state = login.state();
        return new Step.Show(consent.valuesPage(
                login,
                StepPaths.of(StepPaths.VALUES, login),
                state.request(),
                consent.unsealFor(browser, state.values()),
                state.requireSealKey()));
    }

    /** @param ticked counts only where the two consent steps are merged */
    Step consentToValues(String handle, boolean agreed, String sealed, List<String> ticked, Browser browser) {
        Login<LoginState> shown = store.ofForm(handle, browser);
        Identity identity = valuesIn(sealed, shown);
        Login<LoginState> login = consent.isMerged() ? shown.with(shown.state().keeping(ticked)) : shown;
        return step(login, null, browser, () -> {
            requireYes(agreed, ErrorCode.VALUE_CONSENT_REFUSED);
            // The operator may have disabled the IdP while the citizen was reading the page.
            routes.requireStillUsable(
                    login.state().responderName(), login.state().assurance());
            return succeed(login, consent.notedIn(identity.without(login.state().unticked())), browser);
        });
    }

    private boolean isConsentDemanded(LoginState login) {
        return faceOf(routes.party(login.requesterName())).demandsConsent(login.replyTo());
    }

    private Identity notingSession(
            Supplier<Identity> released,
            Party responder,
            @Nullable JsonNode session,
            LoginState login,
            Browser browser) {
        String identifier = null;
        try {
            Identity identity = released.get();
            identifier =
                    identity.first(login.request().requirements().subject()).orElse("");
            return identity;
        } finally {
            sessions.afterLogin(routes.party(login.requesterName()), responder, session, identifier, browser);
        }
    }

    private Identity released(Identity verified, Party responder, LoginState login) {
        Party requester = routes.party(login.requesterName());
        LoginRequest request = login.request();
        Identity identity = responder.kind() == PartyKind.IDP
                ? identifiers.crossBorder(verified, responder, request.service().country())
                : verified;
        Dialect dialect = faceOf(requester).dialect(requester, login.replyTo());
        return identifiers.forRequester(
                AttributeRelease.to(requester, dialect, request.requirements(), identity, LocalDate.now(clock)),
                requester);
    }

    private Step succeed(Login<LoginState> login, Identity identity, Browser browser) {
        LoginRequest request = login.state().request();
        // This comes after consent, because an earlier refusal would tell the requester who has signed in.
        request.demands()
                .requireSubject(identity.first(request.requirements().subject()).orElse(""));
        Party requester = routes.party(login.state().requesterName());
        return new Step.Answer(
                login,
                requester,
                faceOf(requester)
                        .success(
                                requester,
                                login.state().replyTo(),
                                request.requirements(),
                                identity,
                                browser.address()),
                null);
    }

    private Step fail(Login<LoginState> login, Refusal refusal) {
        return failure(
                login,
                routes.party(login.state().requesterName()),
                login.state().replyTo(),
                refusal);
    }

    private Step failure(@Nullable Login<LoginState> login, Party requester, JsonNode replyTo, Refusal refusal) {
        return new Step.Answer(
                login, requester, new Face.Delivery(faceOf(requester).failure(requester, replyTo, refusal)), refusal);
    }

    /** Anyone can send an unsigned request in a loop, so its refusal goes on record within the bounds of an error page's. */
    private Step turnAway(Inbound request, JsonNode replyTo, Refusal refusal, Browser browser) {
        Party requester = request.sender();
        Refusal recorded = failures.record(
                refusal.concerning(requester.name()).about("", "", request.sha256()), browser.request());
        return new Step.TurnAway(
                faceOf(requester).failure(requester, replyTo, refusal.withReference(recorded.reference())));
    }

    private Step askOneOf(List<Party> able, Login<LoginState> login, Browser browser) {
        return able.size() == 1 ? askSource(able.get(0), login, browser) : ask(Question.IDP, login);
    }

    private Step askSource(Party responder, Login<LoginState> login, Browser browser) {
        return askSource(sources.of(responder), responder, login, browser);
    }

    private Step askSource(Source source, Party responder, Login<LoginState> login, Browser browser) {
        sources.requireFit(login.state().original().requirements(), responder);
        LoginState routed = login.state().routedTo(responder);
        LoginState state = sessions.beforeLogin(routes.party(routed.requesterName()), responder, browser)
                ? routed.freshSince(clock.instant())
                : routed;
        Source.Asking request = source.ask(responder, state.request().withCitizenCountry(responder.country()), browser);
        String page = request.page();
        return new Step.AskSource(
                login.with(state), responder, request, page == null ? null : StepPaths.of(page, login));
    }

    private Face faceOf(Party requester) {
        return faces.stream().filter(face -> face.serves(requester)).findFirst().orElseThrow();
    }

    private Step step(Login<LoginState> login, @Nullable Inbound received, Browser browser, Supplier<Step> deciding) {
        Runnable leaving = received == null && login.state().awaitsAnswer()
                ? () -> store.awaitedBy(login).ifPresent(sources::abandon)
                : () -> {};
        return commits.take(login.id(), received, browser, leaving, () -> {
            try {
                return deciding.get();
            } catch (Refusal refusal) {
                return login.version() == 0 && received != null && !received.verified()
                        ? turnAway(received, login.state().replyTo(), refusal, browser)
                        : fail(login, refusal);
            }
        });
    }

    private static Step ask(Question question, Login<LoginState> login) {
        return new Step.AskCitizen(login.with(login.state().asking(question)), StepPaths.of(question.key(), login));
    }

    /** The login, if it has put this question to this browser. */
    private Login<LoginState> thatAsked(Question question, String handle, Browser browser) {
        Login<LoginState> login = store.ofForm(handle, browser);
        if (!login.state().questions().contains(question)) {
            throw new Refusal(ErrorCode.FORM_INVALID, "a form that this login has shown", question.key())
                    .about(login.id(), "", "");
        }
        return login;
    }

    private Step page(Question question, Login<LoginState> login, boolean unanswered) {
        LoginState state = login.state();
        String path = StepPaths.of(question.key(), login);
        return new Step.Show(
                switch (question) {
                    case COUNTRY ->
                        new CountryPage(
                                login,
                                Optional.of(unanswered ? path + "&" + UNANSWERED : path),
                                state.original().service(),
                                routes.countries(state.original().requirements(), sources),
                                routes.countriesBelow(state.assurance()),
                                unanswered);
                    case TYPES -> consent.typesPage(login, path, state.original());
                    case IDP ->
                        new IdpPage(
                                login,
                                Optional.of(path),
                                routes.to(routes.home(), state.original().requirements(), sources));
                });
    }

    private Identity valuesIn(String sealed, Login<LoginState> login) {
        try {
            return consent.unseal(login.state().requireSealKey(), sealed);
        } catch (Refusal refusal) {
            throw refusal.about(login.id(), "", "");
        }
    }

    private static void requireYes(boolean yes, ErrorCode otherwise) {
        if (!yes) {
            throw new Refusal(otherwise, "the citizen to go on", "a no");
        }
    }
}
