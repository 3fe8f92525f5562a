package org.ciconia.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Optional;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * Tells the citizen what happened, what to do, and the reference to quote.
 *
 * @param from see {@link WayBack}
 * @param retry the URL at which to start again, if one is known
 * @param needed the service's level, if that is what the problem is about
 * @param held the level of the identity that was too weak, if it is known
 */
public record ProblemPage(
        ErrorCode error,
        String reference,
        String from,
        @Nullable String retry,
        @Nullable Level needed,
        @Nullable Level held,
        Optional<Page> appendix)
        implements Page {

    static final String PATH = "/problem";
    static final String HELD = "held";

    public static ProblemPage of(
            ErrorCode error, String reference, String from, @Nullable Level held, WayBack wayBack, Browser browser) {
        boolean aboutLevel = error == ErrorCode.LEVEL_TOO_LOW || error == ErrorCode.LEVEL_UNAVAILABLE;
        return new ProblemPage(
                error,
                reference,
                from,
                wayBack.url(from).orElse(null),
                aboutLevel ? wayBack.levelNeeded(from).orElse(null) : null,
                held,
                wayBack.standing(error, browser));
    }

    @Override
    public String name() {
        return "problem";
    }

    @Override
    public String title(View view) {
        return view.textOr("problem." + code(), "problem.other");
    }

    @Override
    public Optional<String> path() {
        return Optional.of(PATH + "?code=" + code() + "&reference=" + reference + "&" + WayBack.FROM + "="
                + URLEncoder.encode(from, UTF_8) + (held == null ? "" : "&" + HELD + "=" + held.key()));
    }

    @Override
    public String step(View view) {
        return view.textOr("step." + code(), "problem.step");
    }

    /** This tab holds a form that a reload will send, so the login must go on in another. */
    public boolean retriesInNewTab() {
        return error == ErrorCode.SESSION_ENDED;
    }

    public String advice(View view) {
        return view.textOr("advice." + code(), "advice.other");
    }

    public String code() {
        return error.disclosed().code();
    }
}
