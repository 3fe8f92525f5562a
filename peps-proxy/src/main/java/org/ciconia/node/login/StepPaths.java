package org.ciconia.node.login;

import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.node.login.LoginState.Question;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.WayBack;

/** The addresses of a login's pages. */
public final class StepPaths {
    public static final String ROOT = "/step/";
    static final String VALUES = "values";

    private StepPaths() {}

    public static String of(String page, Login<LoginState> login) {
        return ROOT + page + "?login=" + login.handle() + "&" + WayBack.FROM + "="
                + login.state().requesterName();
    }

    /** The choice that led the citizen to their IdP. Empty if they had none, because the request left only one. */
    public static Optional<String> ofLastChoice(Login<LoginState> login) {
        return Stream.of(Question.IDP, Question.COUNTRY)
                .filter(login.state().questions()::contains)
                .findFirst()
                .map(question -> of(question.key(), login));
    }

    /** Empty unless an IdP has answered, and its values await consent. */
    public static Optional<String> ofValues(Login<LoginState> login) {
        return Optional.ofNullable(login.state().values()).map(values -> of(VALUES, login));
    }
}
