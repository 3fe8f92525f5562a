package org.ciconia.mock.login;

import java.util.List;
import java.util.Optional;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Country;
import org.ciconia.web.page.Page;
import org.ciconia.web.page.View;

/** The test IdP's form, filled in for one of the citizens listed below it. */
public record PasswordPage(
        String handle, Country country, List<Citizen> listed, String username, String password, boolean wrong)
        implements Page {
    private static final int MOST_LISTED = 10;

    static PasswordPage first(String handle, MockIdp idp, Assurance asked) {
        List<Citizen> listed = listed(idp);
        Optional<Citizen> suggested = listed.stream()
                .filter(citizen -> asked.accept(citizen.identity()).isPresent())
                .findFirst();
        return new PasswordPage(
                handle,
                idp.country(),
                listed,
                suggested.map(Citizen::username).orElse(""),
                suggested.map(Citizen::password).orElse(""),
                false);
    }

    static PasswordPage again(String handle, MockIdp idp, String username) {
        return new PasswordPage(handle, idp.country(), listed(idp), username, "", true);
    }

    private static List<Citizen> listed(MockIdp idp) {
        return idp.citizens().values().stream().limit(MOST_LISTED).toList();
    }

    @Override
    public String name() {
        return "password";
    }

    @Override
    public String title(View view) {
        return view.text("password.title", view.country(country));
    }
}
