package org.ciconia.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ciconia.devkit.browser.Arrival;
import org.ciconia.devkit.browser.Browser;
import org.ciconia.devkit.browser.Family;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.browser.Walk;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.model.Country;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.Message;

/** One citizen's login, which a test can halt before any request. */
public final class Journey implements AutoCloseable {
    private final Demo demo;
    private final Browser browser;
    private final LoginChoices wish;
    private Visit next;

    public Journey(Demo demo, String country, String user, String path) {
        this(demo, new LoginChoices(Country.of(country), null, user, null), demo.url(Server.PORTAL) + path);
    }

    /** Begins at any URL, and makes these choices on the way. */
    public Journey(Demo demo, LoginChoices wish, String url) {
        this.demo = demo;
        this.browser = new Browser(demo.data().tlsCertificate());
        this.wish = wish;
        this.next = Visit.get(url);
    }

    /** Walks on to the first page that has this element. */
    public Arrival until(String selector) {
        return walk().until(selector, next);
    }

    /** Lucía, from Spain, for a service at level substantial. */
    public static Journey spanish() {
        return new Journey(Demo.shared(), "ES", "lucia", "/services/address");
    }

    /** Walks on, and returns the first request to this place without making it. */
    public Visit before(Server server, String path) {
        return before(demo.url(server) + path);
    }

    public Visit before(String place) {
        Walk walk = walk();
        while (!next.url().toString().startsWith(place)) {
            next = walk.onwardFrom(walk.open(next));
        }
        return next;
    }

    public Arrival open(Visit visit) {
        return browser.open(visit, Family.EITHER);
    }

    /** Makes this request in place of the one that was due, and halts again. */
    public Journey send(Visit visit) {
        next = walk().onwardFrom(open(visit));
        return this;
    }

    public Outcome finish() {
        return finish(next);
    }

    public Outcome finish(Visit visit) {
        return walk().finish(visit);
    }

    public Outcome finish(Arrival arrival) {
        return Outcome.shownBy(arrival, List.of()).orElseGet(() -> finish(walk().onwardFrom(arrival)));
    }

    /** The receiver answers with a 4xx page or a SAML failure, nobody is signed in, and its log names the check. */
    public Outcome assertRefused(Server receiver, Visit visit, String code) {
        Arrival arrival = open(visit);
        if (arrival.hop().status() == 200) {
            assertThat(Visits.messageIn(arrival.next().orElseThrow()).statusCodes())
                    .isNotEmpty()
                    .doesNotContain("Success");
        } else {
            assertThat(arrival.hop().status()).isBetween(400, 499);
        }
        Outcome outcome = finish(arrival);
        boolean hidden = code.matches(
                "signature-.*|algorithm-not-allowed|response-unsigned|decryption-failed|assertion-unreadable");
        assertThat(outcome.problem()).isEqualTo(hidden ? "message-not-trusted" : code);
        assertThat(demo.logged(receiver, outcome.reference())).contains(code + ": expected");
        return outcome;
    }

    /** Sends a handmade service's request, and returns the German node's answer with any assertion decrypted. */
    public Message loginAt(HandmadeSp service, Message request) throws Exception {
        send(Visits.of(service.posting(request)));
        return service.read(Visits.messageIn(before(service.consumer())), demo.key(Server.NODE_DE, "signing-1"));
    }

    public Browser browser() {
        return browser;
    }

    @Override
    public void close() {
        browser.close();
    }

    private Walk walk() {
        return new Walk(browser, wish, hop -> Family.EITHER);
    }
}
