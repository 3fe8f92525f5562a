package org.ciconia.testkit.cases;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.TestBrowser;
import org.junit.jupiter.api.DynamicTest;

/** A server, as the receiver of one kind of message. */
public interface Receiver {
    String ELSEWHERE = "https://elsewhere.example/saml";

    /** Begins a new login in a new browser, and halts before the message. */
    Delivery newDelivery() throws Exception;

    /** Goes on from the page that the message brought, and requires that the login ends with the right citizen. */
    void assertSignsIn(TestBrowser browser, BrowserPage page) throws Exception;

    default void assertAccepted(Delivery delivery, BrowserRequest request) throws Exception {
        assertSignsIn(delivery.browser(), delivery.browser().open(request));
    }

    /** A case in which the message is changed in one way and properly signed again, so that only one check can refuse it. */
    default DynamicTest refuses(String name, String code, Consumer<Message> change) {
        return dynamicTest(name, () -> {
            Delivery delivery = newDelivery();
            delivery.assertRefused(delivery.altered(change), code);
        });
    }

    /** A case in which the message is replaced by other XML, with no new signature. */
    default DynamicTest refusesUnsigned(String name, String code, Function<Message, String> xml) {
        return dynamicTest(name, () -> {
            Delivery delivery = newDelivery();
            delivery.assertRefused(delivery.carrying(xml.apply(delivery.message())), code);
        });
    }

    /** The time that many minutes from now. */
    default String minutes(int fromNow) {
        return Instant.now().plus(Duration.ofMinutes(fromNow)).toString();
    }
}
