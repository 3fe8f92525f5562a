package org.ciconia.testkit.cases;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.function.Consumer;
import org.ciconia.testkit.AssertionCipher;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.TestBrowser;

/**
 * A genuine message that a browser is about to deliver.
 *
 * @param sender signs with the key of the message's real sender
 * @param cipher has the receiver's key; null where assertions travel in clear
 */
public record Delivery(TestBrowser browser, BrowserRequest genuine, Forger sender, AssertionCipher cipher) {
    /** Signs the message and posts it to its destination, after encrypting its assertion if there is a cipher. */
    public static Delivery posting(TestBrowser browser, Message message, Forger sender, AssertionCipher cipher)
            throws Exception {
        Message signed = sender.sign(cipher == null ? message : cipher.encrypt(message));
        return new Delivery(
                browser, Forger.posting(message.root().getAttribute("Destination"), signed), sender, cipher);
    }

    /** A copy of the message as it travels. */
    public Message message() {
        return Message.in(genuine);
    }

    public Message decrypted() throws GeneralSecurityException {
        return cipher == null ? message() : cipher.decrypt(message());
    }

    /** The message with one change, encrypted and signed again as its sender would have done. */
    public BrowserRequest altered(Consumer<Message> change) throws Exception {
        Message message = decrypted();
        change.accept(message);
        return signed(cipher == null ? message : cipher.encrypt(message));
    }

    /** Another message in its place, which the real sender has signed. */
    public BrowserRequest signed(Message message) throws Exception {
        return sender.resend(genuine, message);
    }

    /** Other XML in its place, with no new signature. */
    public BrowserRequest carrying(String xml) throws IOException {
        return Forger.carrying(genuine, xml);
    }

    public BrowserPage assertRefused(BrowserRequest request, String code) {
        return browser.assertRefused(request, code);
    }
}
