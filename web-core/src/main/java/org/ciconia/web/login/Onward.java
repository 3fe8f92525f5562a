package org.ciconia.web.login;

import org.ciconia.identity.message.Message.Outbound;
import org.jspecify.annotations.Nullable;

/**
 * Where a step sends the browser: to a page of this server, or to another party with a message.
 *
 * @param kept whether {@link TakenSteps} has it, so that the message's page can be fetched again
 */
public record Onward(@Nullable String path, @Nullable Outbound message, boolean kept) {

    public static Onward toPage(String path) {
        return new Onward(path, null, true);
    }

    public static Onward with(Outbound message) {
        return new Onward(null, message, true);
    }

    public static Onward unkept(Outbound message) {
        return new Onward(null, message, false);
    }
}
