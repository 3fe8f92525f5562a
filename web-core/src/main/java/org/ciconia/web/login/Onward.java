package org.ciconia.web.login;

import org.ciconia.identity.message.Message.Outbound;
import org.jspecify.annotations.Nullable;

/** Where a step sends the browser: to a page of this server, or to another party with a message. */
public record Onward(@Nullable String path, @Nullable Outbound message) {

    public static Onward toPage(String path) {
        return new Onward(path, null);
    }

    public static Onward with(Outbound message) {
        return new Onward(null, message);
    }
}
