package org.ciconia.node.checks;

import static org.assertj.core.api.Assertions.assertThat;

import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.node.support.Federation;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.HandmadeStorkNode;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.TestKeys;
import org.ciconia.testkit.cases.Delivery;
import org.ciconia.testkit.cases.StorkResponseCases;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The node checks a STORK peer's answer. */
class StorkPeerResponseTest implements StorkResponseCases {
    @BeforeAll
    static void register() {
        Federation.register();
    }

    @Override
    public Delivery newDelivery() throws Exception {
        return Federation.answerTo(Federation.serviceAsks("ES"));
    }

    @Override
    public void assertSignsIn(TestBrowser browser, BrowserPage page) throws Exception {
        assertThat(Federation.finish(browser, page.next()).values("surname"))
                .containsExactly(HandmadeStorkNode.SURNAME);
    }

    @Test
    void anotherCountrysCitizenIsRefused() throws Exception {
        Delivery delivery = newDelivery();
        delivery.assertRefused(
                delivery.altered(m -> m.attribute("eIdentifier").text("AttributeValue", "DE/DE/abc")),
                "identifier-wrong");
    }

    @Test
    void anAnswerFromAKnownPartyThatWasNotAskedIsRefused() throws Exception {
        Delivery delivery = newDelivery();
        Message message = delivery.message();
        message.all("Issuer").forEach(issuer -> issuer.setTextContent(Federation.IDP.entityId()));
        delivery.assertRefused(
                new Forger(Federation.IDP.first()).resend(delivery.genuine(), message), "responder-wrong");
    }

    @Test
    void aStrangersCertificateInTheMessageCountsForNothing() throws Exception {
        Delivery delivery = newDelivery();
        Credential stranger = TestKeys.rsa("stranger");
        Message message = new Forger(stranger).sign(delivery.message());
        message.find("Signature")
                .appendChild(
                        message.create("<KeyInfo xmlns='http://www.w3.org/2000/09/xmldsig#'><X509Data><X509Certificate>"
                                + Certificates.base64(stranger.certificate())
                                + "</X509Certificate></X509Data></KeyInfo>"));
        delivery.assertRefused(delivery.carrying(message.xml()), "signature-invalid");
    }

    @Test
    void anAssertionSignedByAStrangerInsideAGenuineResponseIsRefused() throws Exception {
        Delivery delivery = newDelivery();
        Message message = delivery.message();
        new Forger(TestKeys.rsa("stranger")).sign(message.part("Assertion"));
        delivery.assertRefused(delivery.signed(message), "signature-invalid");
    }

    @ParameterizedTest
    @CsvSource({
        "DigestMethod, http://www.w3.org/2000/09/xmldsig#sha1",
        "Transform, http://www.w3.org/TR/1999/REC-xpath-19991116",
        "CanonicalizationMethod, http://www.w3.org/TR/2001/REC-xml-c14n-20010315"
    })
    void aMethodOutsideTheListIsRefusedBeforeItRuns(String element, String algorithm) throws Exception {
        Delivery delivery = newDelivery();
        delivery.assertRefused(
                delivery.carrying(
                        delivery.message().set(element, "Algorithm", algorithm).xml()),
                "algorithm-not-allowed");
    }
}
