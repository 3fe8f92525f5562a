package org.ciconia.web.page;

import org.ciconia.saml.binding.Outbound;

/** Hands a message to the next party: by itself with JavaScript, by a button without. */
public record AutoPostPage(Outbound.Post message) implements Page {
    /** The only script that the content security policy lets run. */
    public static final String SCRIPT = "document.forms[0].submit()";

    @Override
    public String name() {
        return "post";
    }
}
