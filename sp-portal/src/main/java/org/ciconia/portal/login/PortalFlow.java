package org.ciconia.portal.login;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.problem.ErrorCode;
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
import org.ciconia.web.login.TakenSteps;
import org.ciconia.web.look.LookSettings;
import org.ciconia.web.page.Browser;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.MessageSource;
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
        TakenSteps taken,
        MessageSource texts,
        LookSettings look,
        ReplayCache replays,
        Sessions sessions,
        TransactionTemplate transaction) {
    private static final Logger LOG = LoggerFactory.getLogger(PortalFlow.class);

    /**
     * @param link the page that the citizen asked for
     * @param session the new session's token; absent after a failure
     */
    record Outcome(
            String link, @Nullable String session, @Nullable Failure failure) {}

    record Failure(
            ErrorCode error, String reference, @Nullable Level held) {}

    Outbound begin(String next, String country, Browser browser) {
        String link = catalogue.at(next).isPresent() ? next : catalogue.first().path();
        PortalService offer = catalogue.at(link).orElseThrow();
        LoginRequest request =
                new LoginRequest(offer.service(), offer.requirements(), country.isEmpty() ? null : Country.of(country));
        SamlParty node = SamlParty.of(trusted.get().responders().iterator().next());
        Outbound sent = requests.ask(node, request.withServiceNames(namesOf(offer)));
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
        return requireNonNull(transaction.execute(status -> {
            answer.message().spendIn(replays);
            store.finish(answer.login());
            Outcome outcome = signIn(answer.login().state(), answer.identity(), browser);
            taken.keeping(browser, answer.login(), outcome, TakenSteps.Stay.LAST)
                    .run();
            return outcome;
        }));
    }

    private Outcome signIn(PortalLogin login, Supplier<Identity> identity, Browser browser) {
        try {
            Session session = Session.from(identity.get(), browser.address());
            return new Outcome(login.link(), sessions.open(session, login.earlierSession(), browser), null);
        } catch (Refusal refusal) {
            LOG.warn("{}", refusal.logLine());
            return new Outcome(
                    login.link(),
                    null,
                    new Failure(
                            refusal.error(),
                            refusal.reference(),
                            Level.heldIn(refusal).orElse(null)));
        }
    }

    /** In every language, because the citizen may change theirs on the way. */
    private Map<String, String> namesOf(PortalService offer) {
        return look.languages().stream()
                .distinct()
                .collect(Collectors.toMap(
                        language -> language,
                        language -> requireNonNullElse(
                                texts.getMessage(offer.nameKey(), null, null, Locale.forLanguageTag(language)),
                                offer.service().name())));
    }
}
