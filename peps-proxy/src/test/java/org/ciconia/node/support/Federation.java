package org.ciconia.node.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.AssertionCipher;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.HandmadeStorkNode;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.TestKeys;
import org.ciconia.testkit.cases.Delivery;

/** Handmade partners around the {@link TestNode}: a STORK service, a national IdP, and Spain as a STORK peer. */
public final class Federation {
    public static final String SSO = TestNode.URL + "/saml/sso";
    public static final AdminApi ADMIN = TestNode.SERVER.admin();
    public static final HandmadeSp SERVICE = new HandmadeSp("stork");
    public static final HandmadeIdp IDP = new HandmadeIdp("national");
    public static final HandmadeStorkNode SPAIN = new HandmadeStorkNode();

    /** Encrypts for the node, as a national IdP does. */
    public static final AssertionCipher CIPHER = new AssertionCipher(TestKeys.rsa("encryption"));

    private Federation() {}

    /** Makes these the node's only parties. */
    public static void register() {
        TestNode.reset();
        add("sp", "service", SERVICE.metadata(), "profile", "stork");
        add("idp", "national", IDP.metadata(), "level", "high");
        add(
                "peer",
                "es",
                List.of(SPAIN.idpMetadata(), SPAIN.spMetadata()),
                "profile",
                "stork",
                "country",
                "ES",
                "level",
                "high");
    }

    /** Adds an enabled party. Its settings are names and values in turn. */
    public static void add(String kind, String name, Object metadata, Object... settings) {
        ADMIN.add(
                        kind,
                        name,
                        metadata,
                        Stream.concat(Stream.of("enabled", true), Stream.of(settings))
                                .toArray())
                .ok();
    }

    /** The service's request about a citizen of this country, in a new browser. */
    public static Delivery serviceAsks(String country, Message request) throws Exception {
        return new Delivery(
                TestNode.SERVER.newBrowser(),
                SERVICE.posting(request).with("country", country),
                SERVICE.forger(),
                null);
    }

    public static Delivery serviceAsks(String country) throws Exception {
        return serviceAsks(
                country,
                SERVICE.request(
                        SSO,
                        Stream.of("eIdentifier*", "surname*", "dateOfBirth*", "citizenQAALevel")
                                .map(HandmadeSp.STORK::concat)
                                .toList()));
    }

    /** Spain's request about a German citizen, in a new browser. */
    public static Delivery spainAsks(String... moreAttributes) throws Exception {
        return Delivery.posting(TestNode.SERVER.newBrowser(), SPAIN.request(SSO, moreAttributes), SPAIN.forger(), null);
    }

    /** Walks to the IdP or to Spain, and halts before their answer is delivered. */
    public static Delivery answerTo(Delivery request) throws Exception {
        return answerTo(request.browser(), request.genuine());
    }

    public static Delivery answerTo(TestBrowser browser, BrowserRequest next) throws Exception {
        BrowserRequest sent = browser.untilItLeaves(next);
        Message request = Message.in(sent);
        assertThat(request.root().getLocalName()).as(request::xml).isEqualTo("AuthnRequest");
        return Forger.place(sent).equals(HandmadeStorkNode.SSO)
                ? Delivery.posting(browser, SPAIN.answer(request), SPAIN.forger(), null)
                : Delivery.posting(
                        browser,
                        new HandmadeIdp(sent.url().getPath().split("/")[1]).answer(request),
                        new Forger(IDP.first()),
                        CIPHER);
    }

    /** Walks to the end of the login, with the usual answer from whoever is asked. Returns the node's answer on its way out. */
    public static BrowserRequest lastRequest(TestBrowser browser, BrowserRequest next) throws Exception {
        BrowserRequest sent = browser.untilItLeaves(next);
        return sent.field("SAMLResponse").isPresent()
                ? sent
                : browser.untilItLeaves(answerTo(browser, sent).genuine());
    }

    /** The same for a STORK requester, who gets an assertion in clear. */
    public static Message finish(TestBrowser browser, BrowserRequest next) throws Exception {
        return SERVICE.read(Message.in(lastRequest(browser, next)), TestNode.SIGNING_KEY);
    }

    public static Message finish(Delivery delivery) throws Exception {
        return finish(delivery.browser(), delivery.genuine());
    }

    /** A whole login for a service of any profile. */
    public static Message login(HandmadeSp service, String country, Message request) throws Exception {
        return service.read(
                Message.in(lastRequest(
                        TestNode.SERVER.newBrowser(), service.posting(request).with("country", country))),
                TestNode.SIGNING_KEY);
    }

    /** Names the one IdP that the request is for. */
    public static Message scoped(Message request, HandmadeIdp idp) {
        request.root()
                .appendChild(request.create(
                        "<Scoping xmlns='urn:oasis:names:tc:SAML:2.0:protocol'><IDPList><IDPEntry ProviderID='%s'/></IDPList></Scoping>"
                                .formatted(idp.entityId())));
        return request;
    }
}
