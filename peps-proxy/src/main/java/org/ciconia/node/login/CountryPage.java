package org.ciconia.node.login;

import java.text.Collator;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Page;
import org.ciconia.web.page.View;

/**
 * @param below connected, but not at the level that the service needs
 * @param unanswered whether the citizen just sent the form without choosing
 */
public record CountryPage(
        Login<?> login,
        Optional<String> path,
        Service service,
        List<Country> countries,
        List<Country> below,
        boolean unanswered)
        implements Page {
    @Override
    public String name() {
        return "country";
    }

    public static List<Country> sorted(List<Country> some, View view) {
        return some.stream()
                .sorted(Comparator.comparing(view::country, Collator.getInstance(view.language())))
                .toList();
    }
}
