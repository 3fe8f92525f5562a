package org.ciconia.portal.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.time.Clock;
import org.ciconia.portal.PortalApplication;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.EmbeddedServer;
import org.ciconia.testkit.HandmadeStorkNode;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.ShiftableClock;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.TestKeys;
import org.ciconia.testkit.cases.Delivery;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;

/** A German portal in the test's own JVM, shared by all tests. Its node is handmade. */
public final class TestPortal {
    public static final HandmadeStorkNode NODE = new HandmadeStorkNode();
    public static final ShiftableClock CLOCK = new ShiftableClock();
    public static final TestApplication APPLICATION = new TestApplication();
    public static final int MANUAL_PORT = EmbeddedServer.freePort();
    public static final EmbeddedServer SERVER = start();

    private TestPortal() {}

    /** The portal's component scan finds this. */
    @Configuration(proxyBeanMethods = false)
    static class TestClock {
        @Bean
        @Primary
        Clock shiftableClock() {
            return CLOCK;
        }
    }

    /** Opens this page in a new browser, and halts before the node's answer is delivered. */
    public static Delivery loginAt(String path) throws Exception {
        return loginAt(SERVER.newBrowser(), path);
    }

    public static Delivery loginAt(TestBrowser browser, String path) throws Exception {
        BrowserRequest request = browser.untilItLeaves(BrowserRequest.get(SERVER.url() + path));
        assertThat(request.url()).hasToString(HandmadeStorkNode.SSO);
        return Delivery.posting(browser, NODE.answer(Message.in(request)), NODE.forger(), null);
    }

    private static EmbeddedServer start() {
        EmbeddedServer server = new EmbeddedServer();
        TestKeys.rsa("signing").write(server.file("signing.pem"));
        server.write("node.xml", NODE.idpMetadata());
        return server.start("portal", PortalApplication::main, """
                ciconia:
                  display-name: Test portal
                  country: DE
                  session-lifetime: 7m
                  keys.signing: ['DIR/signing.pem']
                  parties:
                    - {name: node, kind: idp, profile: stork, country: DE, level: high, metadata: ['DIR/node.xml']}
                  services:
                    - {id: address, name: Address, level: substantial, required: [givenName, surname, dateOfBirth], optional: [eMail]}
                    - {id: library, name: Library, level: low, required: [givenName, surname], optional: [eMail]}
                    - {id: tax, name: Tax, level: high, required: [givenName, surname, dateOfBirth]}
                    - {id: app, name: App, level: low, required: [givenName], url: '%1$s/base/', timeout: 2m}
                    - {id: own, name: Own, level: low, required: [surname], url: '%1$s', public-url: 'http://localhost:%3$d'}
                    - {id: second, name: Second, level: low, url: '%1$s', public-url: 'http://second.localhost:%3$d'}
                    - {id: choosy, name: Choosy, level: low, required: [title], url: '%1$s'}
                    - {id: strict, name: Strict, level: high, url: '%1$s'}
                    - {id: slow, name: Slow, level: low, url: '%1$s', timeout: 1s}
                    - {id: manual, name: Manual, level: low, required: [givenName], url: 'http://localhost:%2$d'}
                    - {id: down, name: Down, level: low, url: 'http://127.0.0.1:%4$d'}
                """.formatted(
                        APPLICATION.url(), MANUAL_PORT, URI.create(server.url()).getPort(), EmbeddedServer.freePort()));
    }
}
