package org.ciconia.system.products;

import java.util.Map;
import java.util.stream.Collectors;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.identity.model.Country;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Journey;
import org.jsoup.nodes.Element;

/** A login to another product's page, which shows each thing that it was told in an element with a data-name. */
final class ProductLogin {
    static final String SPANIARD_IN_GERMANY = "ES/DE/[0-9a-f]{64}";

    private ProductLogin() {}

    static Map<String, String> ofLuciaAt(String url) {
        try (Journey journey =
                new Journey(Demo.shared(), new LoginChoices(Country.of("ES"), null, "lucia", null), url)) {
            return journey.until("p[data-name]").page().select("p[data-name]").stream()
                    .collect(Collectors.toMap(shown -> shown.attr("data-name"), Element::text));
        }
    }
}
