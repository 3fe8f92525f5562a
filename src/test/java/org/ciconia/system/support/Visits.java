package org.ciconia.system.support;

import java.io.IOException;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.Message;

/** Lets the test kit read and forge the requests that the demo's browser makes. */
public final class Visits {
    private Visits() {}

    public static Message messageIn(Visit visit) {
        return Message.in(forKit(visit));
    }

    /** The XML exactly as it travels. */
    public static byte[] bytesIn(Visit visit) {
        return Message.bytesIn(forKit(visit));
    }

    /** The same request with this XML in it, and no new signature. */
    public static Visit carrying(Visit original, String xml) throws IOException {
        return of(Forger.carrying(forKit(original), xml));
    }

    /** The message, signed by the forger, in the original's place. */
    public static Visit resend(Forger forger, Visit original, Message message) throws Exception {
        return of(forger.resend(forKit(original), message));
    }

    public static Visit of(BrowserRequest request) {
        return new Visit(request.url(), request.form());
    }

    private static BrowserRequest forKit(Visit visit) {
        return new BrowserRequest(visit.url(), visit.form());
    }
}
