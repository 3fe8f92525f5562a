package org.ciconia.mock.login;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.model.Country;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.mock.saml.Contexts;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Page;
import org.ciconia.web.page.View;
import org.ciconia.web.page.WayBack;

/** The test IdP's form, filled in for one of the citizens listed below it. */
public record PasswordPage(
        Login<MockLogin> login, Country country, List<Citizen> listed, String username, String password, boolean wrong)
        implements Page {
    static final String PATH = "/step/password";
    static final String WRONG = "wrong";
    private static final int MOST_LISTED = 10;

    static String pathOf(Login<MockLogin> login) {
        return PATH + "?login=" + login.handle() + "&" + WayBack.FROM + "="
                + login.state().replyTo().party();
    }

    static PasswordPage first(Login<MockLogin> login, MockIdp idp) {
        Contexts asked = login.state().demands().contexts();
        List<Citizen> listed = listed(idp);
        Optional<Citizen> suggested = listed.stream()
                .filter(citizen -> asked.metBy(citizen.identity()).isPresent())
                .findFirst();
        return new PasswordPage(
                login,
                idp.country(),
                listed,
                suggested.map(Citizen::username).orElse(""),
                suggested.map(Citizen::password).orElse(""),
                false);
    }

    /** The username goes into the page's address, so it is kept only if it is an invented citizen's. */
    static PasswordPage again(Login<MockLogin> login, MockIdp idp, String username) {
        return new PasswordPage(login, idp.country(), listed(idp), idp.knows(username) ? username : "", "", true);
    }

    private static List<Citizen> listed(MockIdp idp) {
        return idp.citizens().values().stream().limit(MOST_LISTED).toList();
    }

    @Override
    public String name() {
        return "password";
    }

    @Override
    public Optional<String> path() {
        return Optional.of(
                pathOf(login) + (wrong ? "&" + WRONG + "=" + URLEncoder.encode(username, StandardCharsets.UTF_8) : ""));
    }

    @Override
    public String title(View view) {
        return view.text("password.title", view.country(country));
    }
}
