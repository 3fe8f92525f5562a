package org.ciconia.devkit.bench;

import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.hc.client5.http.cookie.CookieStore;
import org.ciconia.common.CommandFailure;
import org.ciconia.devkit.browser.Arrival;
import org.ciconia.devkit.browser.Browser;
import org.ciconia.devkit.browser.Family;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.party.SamlParty;
import org.jspecify.annotations.Nullable;

/** Plays the browser, the service provider and the IdP of a login through any broker, with all of a node's own checks. */
public final class Driver implements AutoCloseable {
    private static final LoginRequest REQUEST = new LoginRequest(
            new Service("bench", "Benchmark", Counterparts.COUNTRY), Counterparts.NEED.requiringSubject(), null);
    private static final int MOST_REDIRECTS = 8;

    // Behind a web tier, connections stay open and the broker compresses nothing.
    private final Browser browser = new Browser(List.of(), false);
    private final Broker broker;
    private final PlayedService service;
    private final PlayedIdp idp;

    /** A login that the IdP has answered, and whose answer has not been delivered. */
    public record Halfway(int citizen, String requestId, Outbound answer, CookieStore cookies) {}

    /** The broker answered with an error page. */
    public static final class Declined extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final int status;

        Declined(Arrival page) {
            super(
                    "status " + page.hop().status() + ": "
                            + Refusal.oneLine(page.page().text()),
                    null,
                    false,
                    false);
            this.status = page.hop().status();
        }

        public int status() {
            return status;
        }
    }

    public Driver(Broker broker, Counterparts others) throws IOException {
        Clock clock = Clock.systemUTC();
        // Keycloak does not pass the level on, so an unspecified context counts as low.
        SamlParty asIdp = Counterparts.party(
                broker.fetch(broker.idpMetadataUrl()),
                Map.of(
                        "name",
                        "idp",
                        "kind",
                        "idp",
                        "contexts",
                        "urn:oasis:names:tc:SAML:2.0:ac:classes:unspecified=low",
                        "requestContext",
                        "none"));
        SamlParty asSp = Counterparts.party(broker.fetch(broker.spMetadataUrl()), Map.of("name", "sp", "kind", "sp"));
        this.service = new PlayedService(Counterparts.SP, others.sp(), asIdp, REQUEST, clock);
        this.idp = new PlayedIdp(Counterparts.IDP, others.idp(), asSp, clock);
        this.broker = broker;
    }

    /** Returns the citizen's identifier at the service provider. */
    public String login(int citizen) {
        return finish(begin(citizen));
    }

    public Halfway begin(int citizen) {
        CookieStore cookies = Browser.newCookieStore();
        Outbound sent = service.ask();
        return new Halfway(citizen, sent.id(), signIn(sent.url(), citizen, cookies), cookies);
    }

    /** The same login for an OpenID Connect client, which then redeems its code. */
    void loginAsClient(PlayedClient client, int citizen) {
        CookieStore cookies = Browser.newCookieStore();
        String nonce = Crypto.randomToken();
        Outbound answer = signIn(client.ask(nonce), citizen, cookies);
        Visit redeeming =
                client.redeeming(follow(answer.url(), answer.fields(), cookies).redirect(), nonce);
        client.accept(
                browser.open(redeeming, Family.IPV4, Browser.newCookieStore())
                        .page()
                        .text(),
                nonce,
                citizen);
    }

    PlayedClient client() throws IOException {
        return PlayedClient.of(broker, service.broker().trustAsIdp());
    }

    private Outbound signIn(String url, int citizen, CookieStore cookies) {
        URI toIdp =
                follow(url + "&country=" + Counterparts.COUNTRY, null, cookies).redirect();
        if (toIdp == null || !idp.isAt(toIdp)) {
            throw new CommandFailure("the broker did not send the citizen to the IdP.");
        }
        return idp.answer(new Visit(toIdp, null), "citizen" + citizen, Counterparts.citizen(citizen));
    }

    public String finish(Halfway login) {
        Arrival last = follow(login.answer().url(), login.answer().fields(), login.cookies());
        String answer = last.next()
                .flatMap(form -> form.field("SAMLResponse"))
                .orElseThrow(() -> new CommandFailure("the broker's last page has no SAML response."));
        return service.accept(answer, login.requestId(), login.citizen());
    }

    /** Runs logins of returning citizens from a few clients, each of which waits for its answer. */
    public void run(int logins, int clients, int citizens) {
        run(logins, clients, citizens, this::login);
    }

    static void run(int logins, int clients, int citizens, IntConsumer login) {
        List<CompletableFuture<Void>> running = IntStream.range(0, clients)
                .mapToObj(client -> CompletableFuture.runAsync(
                        () -> IntStream.iterate(client, i -> i < logins, i -> i + clients)
                                .forEach(i -> login.accept(i % citizens)),
                        job -> new Thread(job).start()))
                .toList();
        try {
            CompletableFuture.allOf(running.toArray(CompletableFuture[]::new)).join();
        } catch (java.util.concurrent.CompletionException e) {
            throw new CommandFailure("a login failed: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        browser.close();
    }

    /** Follows redirects within the broker. It stops at a page, or at a redirect that would leave this machine. */
    private Arrival follow(String url, @Nullable Map<String, String> form, CookieStore cookies) {
        Visit visit = new Visit(URI.create(broker.local(url)), form == null ? null : List.copyOf(form.entrySet()));
        Arrival arrival = browser.open(visit, Family.IPV4, cookies);
        for (int redirects = 0; arrival.redirect() != null && redirects < MOST_REDIRECTS; redirects++) {
            String next = broker.local(arrival.redirect().toString());
            if (!next.startsWith("http://127.0.0.1:")) {
                return arrival;
            }
            arrival = browser.open(Visit.get(next), Family.IPV4, cookies);
        }
        if (arrival.hop().status() != 200) {
            throw new Declined(arrival);
        }
        return arrival;
    }
}
