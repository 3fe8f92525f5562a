package org.ciconia.node.logout;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.logout.Logout.Asker;
import org.ciconia.node.logout.Progress.Awaited;
import org.ciconia.web.login.Onward;
import org.ciconia.web.page.Browser;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * A logout through a node, from top to bottom, in no protocol.
 *
 * <pre>
 * a service asks:  begin → (question → confirm) → carryOut → next → (national IdP) → receive → next → (outcome) → answer
 * an IdP tells us: endedAt
 * </pre>
 *
 * The node's own part comes first and cannot fail: the browser's logins die, and its next one must be fresh. So a citizen is safe
 * here even if an IdP never sends them back. Every step can be repeated, and keeps its state in {@link LogoutCookies}.
 */
@Component
public final class LogoutFlow {
    static final String PATH = "/logout";
    static final String NEXT = PATH + "/next";
    static final String DONE = PATH + "/done";
    static final String RETURN = PATH + "/return";
    static final String PARAMETER = "logout";

    static final Duration LIFETIME = Duration.ofMinutes(30);

    /** What {@link Progress} may add to a logout in its cookie. */
    private static final int ROOM_FOR_PROGRESS = 500;

    private final List<LogoutFace> faces;
    private final List<LogoutSource> sources;
    private final Supplier<Parties> parties;
    private final LogoutCookies cookies;
    private final LogoutRecorder audit;
    private final Clock clock;

    LogoutFlow(
            List<LogoutFace> faces,
            List<LogoutSource> sources,
            Supplier<Parties> parties,
            LogoutCookies cookies,
            LogoutRecorder audit,
            Clock clock) {
        this.faces = faces;
        this.sources = sources;
        this.parties = parties;
        this.cookies = cookies;
        this.audit = audit;
        this.clock = clock;
    }

    /** @param subject the identifier of the citizen whom the request means; absent if it names none that lasts */
    public Onward begin(Inbound request, JsonNode replyTo, @Nullable String subject, Browser browser) {
        Asker asker = new Asker(
                request.sender().name(),
                IdpSession.hashOf(request.id()),
                request.sha256(),
                request.verified(),
                subject == null ? null : IdpSession.hashOf(subject),
                replyTo);
        Logout logout = newLogout(asker, null, browser);
        String sealed = cookies.seals().seal(logout);
        if (sealed.length() > Seals.LONGEST - ROOM_FOR_PROGRESS) {
            throw new Refusal(
                    ErrorCode.MESSAGE_TOO_LARGE, "a state and a return address that fit into a cookie", "longer ones");
        }
        Onward onward = Onward.toPage(pathOf(sealed));
        audit.requestReceived(logout, request, onward, browser);
        return onward;
    }

    /** For a request that names no service, or one that was at fault. The citizen can still sign out, and is returned nowhere. */
    public Onward beginWithoutService(@Nullable Refusal fault, Browser browser) {
        Logout logout = newLogout(null, fault == null ? null : audit.fault(fault, browser), browser);
        return Onward.toPage(pathOf(cookies.seals().seal(logout)));
    }

    /** Whether the refusal is only that this browser has sent again the request of the logout that it has carried out. */
    boolean isRepetition(Refusal refusal, Browser browser) {
        return refusal.error() == ErrorCode.MESSAGE_REPLAYED
                && cookies.progress(browser)
                        .map(progress -> progress.logout().asker())
                        .filter(asker -> asker.sha256().equals(refusal.facts().sha256()))
                        .isPresent();
    }

    /** A logout that is too old, or none of ours, becomes one that no service has asked for and no browser has been shown. */
    Logout open(String sealed) {
        return cookies.seals()
                .open(sealed, Logout.class)
                .filter(logout -> clock.instant().isBefore(logout.until()))
                .orElseGet(() -> new Logout(newId(), "", clock.instant().plus(LIFETIME), null, null));
    }

    boolean isCarriedOut(Logout logout, Browser browser) {
        return cookies.progress(browser)
                .filter(progress -> progress.logout().id().equals(logout.id()))
                .isPresent();
    }

    /** Empty if the service's word is enough. Anyone can pass on a request about themselves, so it must be about this citizen. */
    Optional<ConfirmPage> question(Logout logout, Browser browser) {
        if (logout.isVerified()
                && logout.browser().equals(browser.recognise())
                && !isAboutAnother(requireNonNull(logout.asker()), browser)) {
            return Optional.empty();
        }
        return Optional.of(new ConfirmPage(
                cookies.seals().seal(logout.in(browser.recognise())),
                serviceOf(logout),
                Optional.ofNullable(logout.fault())));
    }

    Onward confirm(Logout logout, Browser browser) {
        if (isCarriedOut(logout, browser)) {
            return Onward.toPage(NEXT);
        }
        if (!browser.hasCookie()) {
            throw new Refusal(ErrorCode.COOKIE_MISSING, "the cookie set with the question", null);
        }
        return logout.browser().equals(browser.recognise())
                ? carryOut(logout, browser)
                : Onward.toPage(pathOf(cookies.seals().seal(logout)));
    }

    Onward carryOut(Logout logout, Browser browser) {
        List<IdpSession> sessions = cookies.sessions(browser);
        String asker = serviceOf(logout).map(Party::name).orElse("");
        boolean othersRemain = sessions.stream()
                .flatMap(session -> session.served().keySet().stream())
                .anyMatch(service -> !service.equals(asker));
        endHere(sessions.stream().map(IdpSession::signedOut).toList(), browser);
        cookies.keep(new Progress(logout, othersRemain, List.of(), null), browser);
        return Onward.toPage(NEXT);
    }

    /** Asks the next IdP. When none is left, the citizen returns to the service, unless they must first be told of an open session. */
    Onward next(Browser browser) {
        Optional<Progress> found = cookies.progress(browser);
        if (found.isEmpty()) {
            return Onward.toPage(PATH);
        }
        Progress progress = found.get();
        List<IdpSession> sessions = cookies.sessions(browser);
        for (IdpSession session : sessions) {
            Optional<Party> idp =
                    parties.get().findNamed(session.idp()).filter(any -> session.mayBeAskedAt(clock.instant()));
            Optional<Outbound> request = idp.flatMap(party -> requestTo(party, session));
            if (request.isPresent()) {
                audit.requestSent(progress.logout(), session, idp.orElseThrow(), request.get());
                change(session.idp(), same -> Stream.of(same.asked(clock.instant())), browser);
                cookies.keep(
                        progress.awaiting(new Awaited(
                                session.idp(), session.id(), request.get().id())),
                        browser);
                return Onward.with(request.get());
            }
        }
        // What could not be passed on now never will be, so the browser need not keep the citizen's name for it.
        cookies.keep(sessions.stream().map(IdpSession::givenUp).toList(), browser);
        return sessions.isEmpty() ? answer(browser) : Onward.toPage(DONE);
    }

    /**
     * Takes an IdP's answer. One that is refused leaves that session open, and the logout goes on.
     *
     * @param verifying takes the IdP that was asked and our request's ID, and refuses all but that IdP's word that the session has ended
     */
    public Onward receive(BiFunction<Party, String, Inbound> verifying, Browser browser) {
        Progress progress = cookies.progress(browser)
                .orElseThrow(
                        () -> new Refusal(ErrorCode.LOGOUT_UNKNOWN, "an answer to this browser's logout", "another"));
        Awaited awaited = progress.awaited();
        if (awaited == null) {
            return Onward.toPage(DONE);
        }
        try {
            audit.answerReceived(
                    progress.logout(),
                    awaited,
                    verifying.apply(parties.get().named(awaited.idp()), awaited.requestId()));
            change(awaited.idp(), ended -> Stream.empty(), browser);
            cookies.keep(progress.endedAt(awaited.idp()), browser);
        } catch (Refusal refusal) {
            audit.fault(refusal.about(progress.logout().id(), "", "").concerning(awaited.idp()), browser);
            change(awaited.idp(), open -> Stream.of(open.givenUp()), browser);
            cookies.keep(progress.awaiting(null), browser);
        }
        return Onward.toPage(NEXT);
    }

    /** Empty if this browser has not signed out since its last login. */
    Optional<LoggedOutPage> outcome(Browser browser) {
        return cookies.progress(browser)
                .map(progress -> new LoggedOutPage(
                        progress.ended().stream().map(this::idpNamed).toList(),
                        cookies.sessions(browser).stream()
                                .map(session -> idpNamed(session.idp()))
                                .toList(),
                        serviceOf(progress.logout())
                                .filter(service -> answerTo(progress, browser).isPresent())));
    }

    Onward answer(Browser browser) {
        return cookies.progress(browser)
                .flatMap(progress -> answerTo(progress, browser).map(answer -> {
                    audit.answerSent(
                            progress.logout(), serviceOf(progress.logout()).orElseThrow(), answer);
                    return Onward.with(answer);
                }))
                .orElse(Onward.toPage(DONE));
    }

    /**
     * A national IdP tells us that it has ended a session. The browser goes straight back, since it may be in the IdP's frame.
     * Anyone can pass on a request about themselves, so one that is not about this browser's session ends nothing.
     *
     * @param isMeant whether a session's handle is the one that the request names; absent if its name cannot be read
     * @param answer absent if the IdP has no address for one
     */
    public Onward endedAt(
            Inbound request, @Nullable Predicate<JsonNode> isMeant, @Nullable Outbound answer, Browser browser) {
        Logout logout = newLogout(null, null, browser);
        String idp = request.sender().name();
        audit.told(logout, request, answer);
        List<IdpSession> sessions = cookies.sessions(browser);
        List<IdpSession> remaining = sessions.stream()
                .filter(session -> !(session.idp().equals(idp)
                        && isMeant != null
                        && session.handle() != null
                        && isMeant.test(session.handle())))
                .toList();
        boolean cannotTell = sessions.stream()
                .anyMatch(session -> session.idp().equals(idp) && (isMeant == null || session.handle() == null));
        if (remaining.size() == sessions.size() && !cannotTell) {
            return answer == null ? Onward.toPage(PATH) : Onward.with(answer);
        }
        endHere(remaining, browser);
        if (answer != null) {
            return Onward.with(answer);
        }
        cookies.keep(new Progress(logout, true, List.of(idp), null), browser);
        return Onward.toPage(DONE);
    }

    private void endHere(List<IdpSession> remaining, Browser browser) {
        browser.forget();
        cookies.markSignedOut(browser);
        cookies.keep(remaining, browser);
    }

    private boolean isAboutAnother(Asker asker, Browser browser) {
        List<Map.Entry<String, String>> served = cookies.sessions(browser).stream()
                .flatMap(session -> session.served().entrySet().stream())
                .toList();
        return !served.isEmpty()
                && served.stream()
                        .noneMatch(service -> service.getKey().equals(asker.party())
                                && (asker.subject() == null
                                        || service.getValue().equals(asker.subject())));
    }

    private Optional<Outbound> requestTo(Party idp, IdpSession session) {
        return sources.stream()
                .filter(source -> source.keepsSessionAt(idp))
                .findFirst()
                .flatMap(source -> source.ask(idp, session.handle()));
    }

    private Optional<Outbound> answerTo(Progress progress, Browser browser) {
        Logout logout = progress.logout();
        boolean complete = !progress.othersRemain() && cookies.sessions(browser).isEmpty();
        return serviceOf(logout)
                .filter(service -> clock.instant().isBefore(logout.until()))
                .flatMap(service -> faces.stream()
                        .filter(face -> face.serves(service))
                        .findFirst()
                        .flatMap(face -> face.answer(
                                service, requireNonNull(logout.asker()).replyTo(), complete)));
    }

    private void change(String idp, Function<IdpSession, Stream<IdpSession>> into, Browser browser) {
        cookies.keep(
                cookies.sessions(browser).stream()
                        .flatMap(session -> session.idp().equals(idp) ? into.apply(session) : Stream.of(session))
                        .toList(),
                browser);
    }

    private Optional<Party> serviceOf(Logout logout) {
        return Optional.ofNullable(logout.asker()).map(Asker::party).flatMap(parties.get()::findRequester);
    }

    private LoggedOutPage.Idp idpNamed(String name) {
        return new LoggedOutPage.Idp(
                name, parties.get().findNamed(name).map(Party::displayName).orElse(name));
    }

    private Logout newLogout(@Nullable Asker asker, Logout.@Nullable Fault fault, Browser browser) {
        return new Logout(newId(), browser.recognise(), clock.instant().plus(LIFETIME), asker, fault);
    }

    static String newId() {
        return HexFormat.of().formatHex(Crypto.randomBytes(8));
    }

    static String pathOf(String sealed) {
        return PATH + "?" + PARAMETER + "=" + sealed;
    }
}
