package org.ciconia.node.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.crypto.dsig.SignatureMethod;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.TestNode;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.publish.NodeFacts;
import org.ciconia.testkit.AssertionCipher;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.ResponseTemplate;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.cases.Delivery;
import org.ciconia.testkit.cases.Receiver;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The node checks the requests and the answers of Greece, an eIDAS peer. */
class EidasPeerTest {
    private static final String GREECE = "https://el.invalid";
    private static final HandmadeSp CONNECTOR = new HandmadeSp("eidas");
    private static final AssertionCipher CIPHER = new AssertionCipher(Federation.CIPHER.recipient(), true);

    @BeforeAll
    static void register() {
        Federation.register();
        KeyRing keys = new KeyRing(List.of(CONNECTOR.key()), List.of(CONNECTOR.key()), TestNode.PARTNER);
        MetadataWriter writer = new MetadataWriter(new Endpoints(GREECE), keys, Clock.systemUTC());
        NodeFacts facts = new NodeFacts(
                new Country("EL"),
                Stream.of(Level.LOW, Level.SUBSTANTIAL, Level.HIGH)
                        .map(Level::uri)
                        .toList(),
                null);
        Federation.add(
                "peer",
                "el",
                List.of(new String(writer.nodeAsIdp(facts), UTF_8), new String(writer.nodeAsSp(facts), UTF_8)),
                "profile",
                "eidas",
                "country",
                "EL",
                "level",
                "high");
    }

    @Nested
    class Requests implements Receiver {
        @Override
        public Delivery newDelivery() throws Exception {
            Message request = CONNECTOR.request(Federation.SSO).text("Issuer", GREECE + "/metadata/sp");
            request.root()
                    .appendChild(
                            request.create(
                                    "<Scoping xmlns='urn:oasis:names:tc:SAML:2.0:protocol'><RequesterID>urn:test:greek-service</RequesterID></Scoping>"));
            return Delivery.posting(TestNode.SERVER.newBrowser(), request, CONNECTOR.forger(), null);
        }

        @Override
        public void assertSignsIn(TestBrowser browser, BrowserPage page) throws Exception {
            Message answer = Message.in(Federation.lastRequest(browser, page.next()));
            assertThat(CONNECTOR.read(answer, TestNode.SIGNING_KEY).values("CurrentFamilyName"))
                    .containsExactly("Peña");
        }

        @Test
        void theSameRequestSignedAgainPasses() throws Exception {
            Delivery delivery = newDelivery();
            assertAccepted(delivery, delivery.altered(message -> {}));
        }

        @TestFactory
        Stream<DynamicTest> oneWrongFieldIsRefusedByName() {
            return Stream.of(
                    refuses("no ForceAuthn", "request-invalid", m -> m.root().removeAttribute("ForceAuthn")),
                    refuses("no SPType", "request-invalid", m -> m.remove("SPType")),
                    refuses(
                            "private without RequesterID",
                            "request-invalid",
                            m -> m.text("SPType", "private").remove("Scoping")),
                    refuses("no level", "request-invalid", m -> m.remove("RequestedAuthnContext")),
                    refuses(
                            "a minimum that is not notified",
                            "request-invalid",
                            m -> m.text("AuthnContextClassRef", "urn:test:level")),
                    refuses(
                            "a level that nobody has",
                            "level-unavailable",
                            m -> m.text("AuthnContextClassRef", "urn:test:level")
                                    .set("RequestedAuthnContext", "Comparison", "exact")));
        }

        @Test
        void aPkcs1SignatureIsRefused() throws Exception {
            Delivery delivery = newDelivery();
            delivery.assertRefused(
                    delivery.sender().using(SignatureMethod.RSA_SHA256).resend(delivery.genuine(), delivery.message()),
                    "algorithm-not-allowed");
        }
    }

    @Nested
    class Responses implements Receiver {
        @Override
        public Delivery newDelivery() throws Exception {
            Delivery asked = Federation.serviceAsks("EL");
            // An eIDAS request names no consumer, so the template is given the one in the node's metadata.
            Message request = Message.in(asked.browser().untilItLeaves(asked.genuine()))
                    .set("AuthnRequest", "AssertionConsumerServiceURL", TestNode.URL + "/saml/acs");
            Message answer = new ResponseTemplate(
                            GREECE + "/metadata/idp", "EL/DE/0123abcd", ResponseTemplate.SUBSTANTIAL)
                    .answer(
                            request,
                            HandmadeSp.NATURAL,
                            "PersonIdentifier=EL/DE/0123abcd",
                            "CurrentFamilyName=Papadopoulos",
                            "CurrentGivenName=Nikos",
                            "DateOfBirth=1990-09-14",
                            "EmailAddress=nikos@example.org");
            return Delivery.posting(asked.browser(), answer, CONNECTOR.forger(), CIPHER);
        }

        @Override
        public void assertSignsIn(TestBrowser browser, BrowserPage page) throws Exception {
            assertThat(Federation.finish(browser, page.next()).values("surname"))
                    .containsExactly("Papadopoulos");
        }

        @Test
        void theSameResponseSignedAgainPasses() throws Exception {
            Delivery delivery = newDelivery();
            assertAccepted(delivery, delivery.altered(message -> {}));
        }

        @TestFactory
        Stream<DynamicTest> oneWrongFieldIsRefusedByName() {
            return Stream.of(
                    refuses(
                            "level too low",
                            "level-too-low",
                            m -> m.text("AuthnContextClassRef", "http://eidas.europa.eu/LoA/low")),
                    refuses(
                            "another country's citizen",
                            "identifier-wrong",
                            m -> m.attribute("PersonIdentifier").text("AttributeValue", "ES/DE/abc")),
                    refuses(
                            "no date of birth",
                            "attribute-missing",
                            m -> m.attribute("DateOfBirth").remove()),
                    refuses(
                            "a representative",
                            "representation-unsupported",
                            m -> m.attribute("EmailAddress")
                                    .set(
                                            "Attribute",
                                            "Name",
                                            HandmadeSp.NATURAL + "representative/CurrentFamilyName")));
        }

        @Test
        void oaepWithSha1IsRefused() throws Exception {
            Delivery delivery = newDelivery();
            delivery.assertRefused(
                    delivery.signed(Federation.CIPHER.encrypt(delivery.decrypted())), "algorithm-not-allowed");
        }

        @Test
        void anAssertionInClearIsRefused() throws Exception {
            Delivery delivery = newDelivery();
            delivery.assertRefused(delivery.signed(delivery.decrypted()), "assertion-not-encrypted");
        }
    }
}
