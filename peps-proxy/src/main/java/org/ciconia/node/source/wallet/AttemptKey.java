package org.ciconia.node.source.wallet;

import java.util.Optional;
import org.ciconia.web.page.Browser;

/**
 * Finds and opens one attempt. It ends the URLs that the wallet calls, and is stored nowhere.
 *
 * @param id is no secret: the login waits for it, and the audit trail has it
 */
record AttemptKey(String id, String secret) {
    /** 128 bits, which keeps the QR code coarse. */
    private static final int SECRET_LENGTH = 32;

    /** The page works it out anew from the browser's cookie. */
    static AttemptKey of(String id, Browser browser) {
        return new AttemptKey(id, browser.derive("wallet-request", id).substring(0, SECRET_LENGTH));
    }

    static AttemptKey inTest(String test, Device device, Browser browser) {
        return of(test + "-" + device.name(), browser);
    }

    static Optional<AttemptKey> parse(String text) {
        int split = text.length() - SECRET_LENGTH;
        return text.matches("[\\w-]{40,100}")
                ? Optional.of(new AttemptKey(text.substring(0, split), text.substring(split)))
                : Optional.empty();
    }

    String inUrl() {
        return id + secret;
    }

    @Override
    public String toString() {
        return id;
    }
}
