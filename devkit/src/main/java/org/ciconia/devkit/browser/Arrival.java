package org.ciconia.devkit.browser;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;
import org.jspecify.annotations.Nullable;

/** What a request brought back. */
public record Arrival(Hop hop, @Nullable URI redirect, Document page) {
    /** The way forward: the redirect, or else the first form as its first button sends it. */
    public Optional<Visit> next() {
        if (redirect != null) {
            return Optional.of(new Visit(redirect, null));
        }
        return page.forms().stream()
                .filter(form -> form.attr("method").equalsIgnoreCase("post"))
                .findFirst()
                .map(Arrival::submit);
    }

    private static Visit submit(FormElement form) {
        List<Map.Entry<String, String>> fields = new ArrayList<>();
        for (Element input : form.select("input[name]")) {
            if (!input.is("[type=radio], [type=checkbox]") || input.hasAttr("checked")) {
                fields.add(Map.entry(input.attr("name"), input.attr("value")));
            }
        }
        Element button = form.selectFirst("button[type=submit]");
        if (button != null && button.hasAttr("name")) {
            fields.add(Map.entry(button.attr("name"), button.attr("value")));
        }
        return new Visit(URI.create(form.absUrl("action")), fields);
    }
}
