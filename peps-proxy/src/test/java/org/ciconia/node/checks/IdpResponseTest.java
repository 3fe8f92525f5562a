package org.ciconia.node.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.AssertionCipher;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.TestKeys;
import org.ciconia.testkit.cases.Delivery;
import org.ciconia.testkit.cases.ResponseCases;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.w3c.dom.Element;

/** The node checks a national IdP's answer, in a login that a peer has asked for. */
class IdpResponseTest implements ResponseCases {
    @BeforeAll
    static void register() {
        Federation.register();
    }

    @Override
    public Delivery newDelivery() throws Exception {
        return Federation.answerTo(Federation.spainAsks());
    }

    @Override
    public void assertSignsIn(TestBrowser browser, BrowserPage page) throws Exception {
        assertThat(Federation.finish(browser, page.next()).values("surname")).containsExactly("Peña");
    }

    @TestFactory
    Stream<DynamicTest> oneWrongValueIsRefusedByName() {
        return Stream.of(
                refuses(
                        "level too low",
                        "level-too-low",
                        m -> m.text("AuthnContextClassRef", "http://eidas.europa.eu/LoA/low")),
                refuses("unknown level", "level-too-low", m -> m.text("AuthnContextClassRef", "urn:very-high")),
                refuses(
                        "mandatory attribute absent",
                        "attribute-missing",
                        m -> m.attribute("CurrentFamilyName").remove()),
                refuses(
                        "transient subject",
                        "subject-unusable",
                        m -> m.set("NameID", "Format", "urn:oasis:names:tc:SAML:2.0:nameid-format:transient")));
    }

    @Test
    void aRequiredValueThatStorkCannotSayStopsTheLoginBeforeConsent() throws Exception {
        Delivery delivery = Federation.answerTo(Federation.spainAsks("gender*"));
        delivery.assertRefused(
                delivery.altered(m -> m.attribute("Gender").text("AttributeValue", "Unspecified")),
                "attribute-untranslatable");
    }

    @Test
    void anAssertionInClearIsRefused() throws Exception {
        Delivery delivery = newDelivery();
        delivery.assertRefused(delivery.signed(delivery.decrypted()), "assertion-not-encrypted");
    }

    @Test
    void anAssertionForAnotherKeyIsRefused() throws Exception {
        Delivery delivery = newDelivery();
        Message misdirected = new AssertionCipher(TestKeys.rsa("stranger")).encrypt(delivery.decrypted());
        delivery.assertRefused(delivery.signed(misdirected), "decryption-failed");
    }

    @Test
    void rsa15KeyTransportIsRefusedEvenFromTheRightSender() throws Exception {
        Delivery delivery = newDelivery();
        Message message = delivery.message();
        message.part("EncryptedKey").set("EncryptionMethod", "Algorithm", "http://www.w3.org/2001/04/xmlenc#rsa-1_5");
        delivery.assertRefused(delivery.signed(message), "algorithm-not-allowed");
    }

    @Test
    void aReferenceToCipherTextIsNotFollowed() throws Exception {
        Delivery delivery = newDelivery();
        Message message = delivery.message();
        Element value = message.all("CipherValue").get(1);
        value.getParentNode()
                .replaceChild(
                        message.create("<CipherReference xmlns='http://www.w3.org/2001/04/xmlenc#' URI='#x'/>"), value);

        BrowserPage page = delivery.assertRefused(delivery.signed(message), "decryption-failed");

        assertThat(TestNode.logged(page.reference())).contains("got a reference");
    }
}
