package org.ciconia.testkit.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import javax.xml.crypto.dsig.SignatureMethod;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.TestKeys;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** What holds for requests and responses alike. */
public interface AnyMessageCases extends Receiver {
    @Test
    default void theSameMessageSignedAgainPasses() throws Exception {
        Delivery delivery = newDelivery();
        assertAccepted(delivery, delivery.altered(message -> {}));
    }

    @TestFactory
    default Stream<DynamicTest> oneWrongHeaderFieldIsRefusedByName() {
        return Stream.of(
                refuses("unknown issuer", "issuer-unknown", m -> m.text("Issuer", ELSEWHERE)),
                refuses("other destination", "destination-wrong", m -> m.root().setAttribute("Destination", ELSEWHERE)),
                refuses("no destination", "destination-wrong", m -> m.root().removeAttribute("Destination")),
                refuses("issued long ago", "message-expired", m -> m.root().setAttribute("IssueInstant", minutes(-7))),
                refuses(
                        "issued in the future",
                        "message-from-future",
                        m -> m.root().setAttribute("IssueInstant", minutes(10))),
                refuses(
                        "other SAML version",
                        "message-unexpected",
                        m -> m.root().setAttribute("Version", "3.0")));
    }

    @TestFactory
    default Stream<DynamicTest> theXmlGateRefusesByName() {
        return Stream.of(
                refusesUnsigned("a DOCTYPE", "xml-doctype", m -> "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"),
                refusesUnsigned("deep nesting", "xml-too-deep", m -> "<a>".repeat(5000) + "</a>".repeat(5000)),
                refusesUnsigned("not well formed", "xml-malformed", m -> "<a><b></a>"),
                refusesUnsigned("not SAML", "message-unexpected", m -> "<a/>"),
                refusesUnsigned("too large", "message-too-large", m -> "<a>" + " ".repeat(256 * 1024) + "</a>"));
    }

    @Test
    default void noSignatureIsRefused() throws Exception {
        Delivery delivery = newDelivery();
        BrowserRequest bare = delivery.genuine().form() == null
                ? BrowserRequest.get(delivery.genuine().url().toString().replaceFirst("&SigAlg=.*", ""))
                : delivery.carrying(Forger.unsigned(delivery.message()).xml());
        delivery.assertRefused(bare, "signature-missing");
    }

    @Test
    default void aStrangersKeyIsRefused() throws Exception {
        Delivery delivery = newDelivery();
        delivery.assertRefused(
                new Forger(TestKeys.rsa("stranger")).resend(delivery.genuine(), delivery.message()),
                "signature-invalid");
    }

    @Test
    default void theRightKeyWithSha1IsRefused() throws Exception {
        Delivery delivery = newDelivery();
        delivery.assertRefused(
                delivery.sender().using(SignatureMethod.RSA_SHA1).resend(delivery.genuine(), delivery.message()),
                "algorithm-not-allowed");
    }

    @Test
    default void aChangeAfterSigningIsRefused() throws Exception {
        Delivery delivery = newDelivery();
        Message message = delivery.message();
        message.root().setAttribute("Consent", "urn:changed");
        delivery.assertRefused(delivery.carrying(message.xml()), "signature-invalid");
    }

    @Test
    default void aReplayFromAnotherBrowserIsRefused() throws Exception {
        Delivery delivery = newDelivery();
        assertAccepted(delivery, delivery.genuine());
        TestBrowser other = newDelivery().browser();

        other.assertRefused(delivery.genuine(), "message-replayed");
        other.cookies().clear();
        other.assertRefused(delivery.genuine(), "message-replayed");
    }

    @Test
    default void theSameBrowserGetsTheSameAnswerAgain() throws Exception {
        Delivery delivery = newDelivery();
        BrowserPage first = delivery.browser().open(delivery.genuine());

        BrowserPage second = delivery.browser().open(delivery.genuine());

        assertThat(second.next()).isEqualTo(first.next());
        assertSignsIn(delivery.browser(), second);
    }
}
