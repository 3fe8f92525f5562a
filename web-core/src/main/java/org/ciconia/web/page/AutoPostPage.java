package org.ciconia.web.page;

import org.ciconia.saml.binding.Outbound;

/** Hands a message to the next party: by itself with JavaScript, by a button without. */
public record AutoPostPage(Outbound.Post message) implements Page {

    @Override
    public String name() {
        return "post";
    }
}
