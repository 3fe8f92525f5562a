package org.ciconia.mock.login;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.mock.MockIdpApplication;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.EmbeddedServer;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.ShiftableClock;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.TestKeys;
import org.ciconia.testkit.cases.Delivery;
import org.ciconia.testkit.cases.RequestCases;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;

/** The mock checks a request, asks for a password and answers. It runs in the test's own JVM. */
class MockLoginTest implements RequestCases {
    private static final HandmadeSp SP = new HandmadeSp("saml");
    private static final ShiftableClock CLOCK = new ShiftableClock();
    static final String NODE = "https://node.invalid";
    static final Credential NODE_KEY = TestKeys.rsa("node");
    static final EmbeddedServer MOCK = start();
    private static final String SSO = MOCK.url() + "/es/saml/sso";

    /** The mock's component scan finds this. */
    @Configuration(proxyBeanMethods = false)
    static class TestClock {
        @Bean
        @Primary
        Clock shiftableClock() {
            return CLOCK;
        }
    }

    @Override
    public Delivery newDelivery() throws Exception {
        return new Delivery(
                MOCK.newBrowser(),
                SP.forger().redirect(BrowserRequest.get(SSO), SP.request(SSO).xml()),
                SP.forger(),
                null);
    }

    @Override
    public void assertSignsIn(TestBrowser browser, BrowserPage page) throws Exception {
        BrowserRequest answer = browser.open(browser.before("/login", page.next())
                        .with("username", "lucia")
                        .with("password", "secret"))
                .next();

        assertThat(answer.url()).hasToString(SP.consumer());
        assertThat(SP.read(Message.in(answer), TestKeys.rsa("signing")).values("CurrentFamilyName"))
                .containsExactly("Castañeda Ruiz");
    }

    @Test
    void anUnknownLevelIsRefused() throws Exception {
        Delivery delivery = newDelivery();
        delivery.assertRefused(
                delivery.altered(m -> m.text("AuthnContextClassRef", "urn:very-high")), "level-unavailable");
    }

    @Test
    void aRequestMayComeByPostToo() throws Exception {
        assertAccepted(newDelivery(), SP.posting(SP.request(SSO)));
    }

    @Test
    void aWrongPasswordMayBeTriedAgain() throws Exception {
        Delivery delivery = newDelivery();
        BrowserRequest form = passwordForm(delivery);

        BrowserPage again = delivery.browser()
                .open(delivery.browser().open(form.with("password", "wrong")).next());

        assertThat(again.html().select("[role=alert]").text()).contains("do not match");
        assertSignsIn(delivery.browser(), again);
    }

    @Test
    void aCancelIsAFailureWithoutAnAssertion() throws Exception {
        Delivery delivery = newDelivery();
        Message answer =
                Message.in(delivery.assertRefused(passwordForm(delivery).with("action", "cancel"), "login-cancelled")
                        .next());

        assertThat(answer.statusCodes()).containsExactly("Responder", "AuthnFailed");
        assertThat(answer.xml()).doesNotContain("Assertion");
    }

    @Test
    void aLoginEndsAfterTheLifetimeInTheSettings() throws Exception {
        Delivery delivery = newDelivery();
        BrowserRequest form = passwordForm(delivery);

        CLOCK.after(Duration.ofMinutes(2).plusSeconds(1), () -> delivery.assertRefused(form, "login-unknown"));
    }

    private static BrowserRequest passwordForm(Delivery delivery) {
        return delivery.browser().before("/login", delivery.genuine());
    }

    @Test
    void itsRegistryTakesNoOpenIdConnectParty() {
        assertThat(MOCK.admin().add("sp", "client", "{}", "profile", "oidc").body())
                .contains("does not speak OpenID Connect");
    }

    @Test
    void itsRegistryTakesNoWalletScheme() {
        assertThat(MOCK.admin().add("idp", "wallet", "{}", "profile", "wallet").body())
                .contains("no party with the profile wallet");
    }

    private static EmbeddedServer start() {
        EmbeddedServer server = new EmbeddedServer();
        TestKeys.rsa("signing").write(server.file("signing.pem"));
        server.write("sp.xml", SP.metadata());
        server.write(
                "node.xml",
                SP.metadata()
                        .replace(SP.entityId(), NODE + "/metadata/sp")
                        .replaceAll("(?<=X509Certificate>)[^<]{99,}", Certificates.base64(NODE_KEY.certificate())));
        server.write(
                "citizens.csv",
                "country,username,password,level,givenName,surname,dateOfBirth\nES,lucia,secret,substantial,Lucía,Castañeda Ruiz,1984-03-09\n");
        return server.start("mock", MockIdpApplication::main, """
                ciconia:
                  display-name: Test identity provider
                  citizens: 'DIR/citizens.csv'
                  limits.login-lifetime: 2m
                  idps: [{country: ES, keys.signing: ['DIR/signing.pem']}]
                  wallet: {country: ES, key: 'DIR/pid.pem'}
                  fetch.allow: [127.0.0.1]
                  parties: [{name: sp, kind: sp, country: ES, metadata: ['DIR/sp.xml']}, {name: node, kind: sp, country: ES, metadata: ['DIR/node.xml']}]
                """);
    }
}
