package org.ciconia.node.logout;

import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.party.Party;
import org.ciconia.web.page.Browser;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * The login's part in signing out. It notes the session that a login leaves at a national IdP, and keeps a later login from
 * resting on a session of which somebody has signed out.
 *
 * <p>A session is unattended from the moment that a citizen is sent to its IdP until a service with a logout has signed them in,
 * because nothing offers them to sign out of it. Peers and the portal have no logout, so they never use a session.
 */
@Component
public final class IdpSessions {
    private static final int MOST_SERVICES = 10;

    private final List<LogoutFace> faces;
    private final List<LogoutSource> sources;
    private final LogoutCookies cookies;
    private final Clock clock;

    IdpSessions(List<LogoutFace> faces, List<LogoutSource> sources, LogoutCookies cookies, Clock clock) {
        this.faces = faces;
        this.sources = sources;
        this.cookies = cookies;
        this.clock = clock;
    }

    /** Called before a responder is asked. Returns whether the citizen must sign in anew there. */
    public boolean beforeLogin(Party requester, Party responder, Browser browser) {
        // Otherwise Back would show "You have signed out" to someone who has signed in again.
        cookies.dropProgress(browser);
        if (!keepsSession(responder)) {
            return false;
        }
        cookies.markUnattended(responder.name(), browser);
        return !signsOut(requester)
                || cookies.wasUnattended(responder.name(), browser)
                || wasSignedOutOf(responder, browser);
    }

    /**
     * Called with the responder's answer. A login that we refuse may have left a session too.
     *
     * @param handle what its source needs to end the session; absent if the answer names none
     * @param identifier what the requester will know the citizen by; absent if the login has failed
     */
    public void afterLogin(
            Party requester, Party responder, @Nullable JsonNode handle, @Nullable String identifier, Browser browser) {
        if (!keepsSession(responder)) {
            return;
        }
        // A login in another tab may have taken the mark away.
        if (!cookies.wasUnattended(responder.name(), browser)) {
            cookies.markUnattended(responder.name(), browser);
        }
        if (handle == null && identifier == null) {
            return;
        }
        Map<String, String> served = new LinkedHashMap<>();
        Optional.ofNullable(identifier).ifPresent(found -> served.put(requester.name(), IdpSession.hashOf(found)));
        sessionAt(responder, browser).stream()
                .flatMap(earlier -> earlier.served().entrySet().stream())
                .limit(MOST_SERVICES - 1)
                .forEach(service -> served.putIfAbsent(service.getKey(), service.getValue()));
        Instant provenAt = identifier != null && signsOut(requester) ? clock.instant() : null;
        cookies.keep(
                Stream.concat(
                                Stream.of(new IdpSession(
                                        LogoutFlow.newId(), responder.name(), handle, provenAt, served, null)),
                                cookies.sessions(browser).stream()
                                        .filter(other -> !other.idp().equals(responder.name())))
                        .toList(),
                browser);
    }

    /** Called once a login's success is on record. */
    public void afterSuccess(Party requester, Party responder, Browser browser) {
        if (keepsSession(responder) && signsOut(requester)) {
            cookies.markAttended(responder.name(), browser);
        }
    }

    private boolean wasSignedOutOf(Party idp, Browser browser) {
        Optional<Instant> proven = sessionAt(idp, browser).map(IdpSession::provenAt);
        return cookies.signedOutAt(browser)
                .filter(signedOut -> proven.filter(signedOut::isBefore).isEmpty())
                .isPresent();
    }

    private Optional<IdpSession> sessionAt(Party idp, Browser browser) {
        return cookies.sessions(browser).stream()
                .filter(session -> session.idp().equals(idp.name()))
                .findFirst();
    }

    private boolean keepsSession(Party responder) {
        return sources.stream().anyMatch(source -> source.keepsSessionAt(responder));
    }

    private boolean signsOut(Party requester) {
        return faces.stream().anyMatch(face -> face.serves(requester));
    }
}
