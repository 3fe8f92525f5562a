package org.ciconia.node.logout;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ciconia.web.page.Browser;
import org.springframework.stereotype.Component;

/** All that a node knows of a browser's sessions and of its logout. It is in cookies, and nowhere else. */
@Component
record LogoutCookies(Seals seals, Clock clock) {
    private static final String SESSIONS = "idp-sessions";
    private static final String PROGRESS = "logout";
    private static final String SIGNED_OUT = "signed-out";
    private static final String UNATTENDED = "unattended-";

    /** An IdP's own cookie may outlive the browser's window, so the marks that force a fresh login must too. */
    private static final Duration MARK_LIFETIME = Duration.ofDays(30);

    private record Sessions(List<IdpSession> newestFirst) {}

    List<IdpSession> sessions(Browser browser) {
        return browser.cookie(SESSIONS)
                .flatMap(text -> seals.open(text, Sessions.class))
                .map(Sessions::newestFirst)
                .orElse(List.of());
    }

    /** If they do not fit, the largest handles go first, and then the oldest sessions. */
    void keep(List<IdpSession> newestFirst, Browser browser) {
        List<IdpSession> kept = new ArrayList<>(newestFirst);
        while (seals.seal(new Sessions(kept)).length() > Seals.LONGEST) {
            kept.stream()
                    .filter(session -> session.handle() != null)
                    .max(Comparator.comparing(
                            session -> String.valueOf(session.handle()).length()))
                    .ifPresentOrElse(
                            largest -> kept.set(kept.indexOf(largest), largest.withoutHandle()),
                            () -> kept.remove(kept.size() - 1));
        }
        if (kept.isEmpty()) {
            drop(SESSIONS, browser);
        } else {
            browser.setCrossSiteCookie(SESSIONS, seals.seal(new Sessions(kept)));
        }
    }

    Optional<Progress> progress(Browser browser) {
        return browser.cookie(PROGRESS).flatMap(text -> seals.open(text, Progress.class));
    }

    void keep(Progress progress, Browser browser) {
        browser.setCrossSiteCookie(PROGRESS, seals.seal(progress));
    }

    void dropProgress(Browser browser) {
        drop(PROGRESS, browser);
    }

    /** No login from before this moment may be used again. A value that cannot be read counts as now. */
    Optional<Instant> signedOutAt(Browser browser) {
        return browser.cookie(SIGNED_OUT)
                .map(text ->
                        text.matches("\\d{1,18}") ? Math.min(Long.parseLong(text), clock.millis()) : clock.millis())
                .map(Instant::ofEpochMilli);
    }

    void markSignedOut(Browser browser) {
        browser.setCrossSiteCookie(SIGNED_OUT, String.valueOf(clock.millis()), MARK_LIFETIME);
    }

    /** As the request came. A mark that this response sets does not count. */
    boolean wasUnattended(String idp, Browser browser) {
        return browser.cookie(unattended(idp)).isPresent();
    }

    void markUnattended(String idp, Browser browser) {
        browser.setMark(unattended(idp), MARK_LIFETIME);
    }

    void markAttended(String idp, Browser browser) {
        browser.clearCrossSiteCookie(unattended(idp));
    }

    /** Each IdP has its own cookie, so that logins in two tabs cannot overwrite each other's mark. */
    private static String unattended(String idp) {
        return UNATTENDED + IdpSession.hashOf(idp);
    }

    private static void drop(String purpose, Browser browser) {
        browser.cookie(purpose).ifPresent(found -> browser.clearCrossSiteCookie(purpose));
    }
}
