package org.ciconia.web.page;

import org.ciconia.saml.problem.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Tells the citizen what happened, what to do, and the reference to quote.
 *
 * @param retry a path of this server at which to start again, if it has one
 */
public record ProblemPage(Failure failure, @Nullable String retry) implements Page {
    @Override
    public String name() {
        return "problem";
    }

    @Override
    public String title(View view) {
        return view.textOr("problem." + code(), "problem.other");
    }

    public String advice(View view) {
        return view.textOr("advice." + code(), "advice.other");
    }

    public String code() {
        return failure.problem().disclosed().code();
    }
}
