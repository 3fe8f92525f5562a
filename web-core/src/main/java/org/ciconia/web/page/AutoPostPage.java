package org.ciconia.web.page;

import java.util.Map;

/** Hands a message to the next party: by itself with JavaScript, by a button without. */
public record AutoPostPage(String url, Map<String, String> fields) implements Page {

    @Override
    public String name() {
        return "post";
    }
}
