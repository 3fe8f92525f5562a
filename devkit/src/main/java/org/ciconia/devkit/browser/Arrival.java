package org.ciconia.devkit.browser;

import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.ciconia.common.HtmlForm;
import org.ciconia.identity.problem.InvalidInput;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;

/** What a request brought back. */
public record Arrival(Hop hop, @Nullable URI redirect, Document page) {
    /** The way forward: the redirect, or else the first form as its first button sends it, with every optional attribute ticked. */
    public Optional<Visit> next() {
        if (redirect != null) {
            return Optional.of(new Visit(redirect, null));
        }
        try {
            return HtmlForm.allOn(page)
                    .filter(HtmlForm::isPost)
                    .findFirst()
                    .map(form -> new Visit(
                            form.action(URI.create(page.location())),
                            form.sharingAll().submit(Map.of())));
        } catch (IllegalArgumentException e) {
            throw new InvalidInput(hop.url() + " has a form whose action is not a URL: " + e.getMessage(), e);
        }
    }
}
