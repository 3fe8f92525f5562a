package org.ciconia.node.login;

import java.text.Collator;
import java.util.Comparator;
import java.util.List;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Service;
import org.ciconia.web.page.Page;
import org.ciconia.web.page.View;

/** @param unanswered whether the citizen just sent the form without choosing */
public record CountryPage(String handle, Service service, List<Country> countries, boolean unanswered) implements Page {
    @Override
    public String name() {
        return "country";
    }

    public List<Country> sorted(View view) {
        return countries.stream()
                .sorted(Comparator.comparing(view::country, Collator.getInstance(view.language())))
                .toList();
    }
}
