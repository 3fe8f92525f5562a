package org.ciconia.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Optional;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Tells the citizen what happened, what to do, and the reference to quote.
 *
 * @param from see {@link WayBack}
 * @param retry the URL at which to start again, if one is known
 */
public record ProblemPage(
        ErrorCode error,
        String reference,
        String from,
        @Nullable String retry) implements Page {
    static final String PATH = "/problem";

    public static ProblemPage of(Refusal refusal, String from, WayBack wayBack) {
        return new ProblemPage(
                refusal.error(), refusal.reference(), from, wayBack.url(from).orElse(null));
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
                + URLEncoder.encode(from, UTF_8));
    }

    public String advice(View view) {
        return view.textOr("advice." + code(), "advice.other");
    }

    public String code() {
        return error.disclosed().code();
    }
}
