package org.ciconia.web.page;

/** What one template shows. The template is {@code NAME.jte}, and its title is the text {@code NAME.title}. */
public interface Page {
    String name();

    default String title(View view) {
        return view.text(name() + ".title");
    }
}
