package org.ciconia.web.page;

import java.util.Optional;

/** What one template shows. The template is {@code NAME.jte}, and the texts {@code NAME.step} and {@code NAME.title} head it. */
public interface Page {
    String name();

    default String title(View view) {
        return view.text(name() + ".title");
    }

    default String step(View view) {
        return view.text(name() + ".step");
    }

    /** The path that shows it again, for the language switch. Absent if no GET can. */
    default Optional<String> path() {
        return Optional.empty();
    }

    /** The path to which a browser without JavaScript moves at once. */
    default Optional<String> withoutScripts() {
        return Optional.empty();
    }

    /** Another page's template, to show under this one's. */
    default Optional<Page> appendix() {
        return Optional.empty();
    }
}
