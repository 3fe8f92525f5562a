package org.ciconia.cli.bench;

import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ciconia.cli.CommandFailure;
import org.ciconia.saml.Limits;
import org.ciconia.saml.binding.Outbound;
import org.ciconia.saml.binding.Parameters;
import org.ciconia.saml.binding.PostBinding;
import org.ciconia.saml.binding.RedirectBinding;
import org.ciconia.saml.exchange.Freshness;
import org.ciconia.saml.exchange.RequestChecks;
import org.ciconia.saml.exchange.RequestWriter;
import org.ciconia.saml.exchange.ResponseChecks;
import org.ciconia.saml.exchange.ResponseWriter;
import org.ciconia.saml.exchange.SeenMessages;
import org.ciconia.saml.exchange.VerifiedRequest;
import org.ciconia.saml.exchange.VerifiedResponse;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Service;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
import org.ciconia.saml.party.Parties;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.Terms;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Asserted;
import org.ciconia.saml.xml.XmlGate;

/** Plays the browser, the service provider and the IdP of a login through any broker, with all of a node's own checks. */
public final class Driver implements AutoCloseable {
    private static final Need NEED = new Need(Level.LOW, Counterparts.ATTRIBUTES, List.of());
    private static final XmlGate GATE = new XmlGate(Limits.DEFAULT.messageBytes(), Limits.DEFAULT.xmlDepth());
    private static final Pattern ANSWER =
            Pattern.compile("name=\"SAMLResponse\" value=\"([^\"]*)", Pattern.CASE_INSENSITIVE);

    private final Tabs tabs;
    private final Party asIdp;
    private final Party asSp;
    private final Parties parties;
    private final RequestWriter asking;
    private final ResponseChecks believing;
    private final RequestChecks hearing;
    private final ResponseWriter vouching;

    /** A login that the IdP has answered, and whose answer has not been delivered. */
    public record Halfway(int citizen, String requestId, Outbound.Post answer, Map<String, String> cookies) {}

    public Driver(Broker broker, Counterparts others) throws IOException {
        Clock clock = Clock.systemUTC();
        // Keycloak passes no level on.
        this.asIdp = party(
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
        this.asSp = party(broker.fetch(broker.spMetadataUrl()), Map.of("name", "sp", "kind", "sp"));
        this.parties = new Parties(List.of(asIdp, asSp));
        Freshness freshness = new Freshness(clock, Limits.DEFAULT, new SeenInMemory());
        this.asking = new RequestWriter(Counterparts.SP, others.sp(), clock);
        this.believing = new ResponseChecks(Counterparts.SP, others.sp(), GATE, freshness);
        this.hearing = new RequestChecks(Counterparts.IDP, freshness);
        this.vouching = new ResponseWriter(Counterparts.IDP, others.idp(), clock, Limits.DEFAULT);
        this.tabs = new Tabs(broker);
    }

    /** Returns the citizen's identifier at the service provider. */
    public String login(int citizen) {
        return finish(begin(citizen));
    }

    public Halfway begin(int citizen) {
        Map<String, String> cookies = new ConcurrentHashMap<>();
        RequestWriter.Sent sent = asking.ask(
                asIdp, new LoginRequest(new Service("bench", "Benchmark", Counterparts.COUNTRY), NEED, null));
        String toIdp = tabs.follow(
                ((Outbound.Redirect) sent.message()).url() + "&country=" + Counterparts.COUNTRY, null, cookies);
        if (!toIdp.startsWith(Counterparts.IDP.sso() + "?")) {
            throw new CommandFailure("the broker did not send the citizen to the IdP.");
        }
        VerifiedRequest request = hearing.verify(
                RedirectBinding.read(toIdp.substring(toIdp.indexOf('?') + 1), Limits.DEFAULT, GATE), parties);
        return new Halfway(
                citizen,
                sent.id(),
                (Outbound.Post) vouching.success(
                        asSp, request.replyTo(), NEED, "citizen" + citizen, Counterparts.citizen(citizen), "127.0.0.1"),
                cookies);
    }

    public String finish(Halfway login) {
        Matcher answer =
                ANSWER.matcher(tabs.follow(login.answer().url(), login.answer().fields(), login.cookies()));
        if (!answer.find()) {
            throw new CommandFailure("the broker's last page has no SAML response.");
        }
        VerifiedResponse response = believing.verify(
                PostBinding.read(
                        new Parameters(Map.of("SAMLResponse", List.of(answer.group(1)))), Limits.DEFAULT, GATE),
                parties);
        Refusal.unlessEqual(Problem.IN_RESPONSE_TO_WRONG, login.requestId(), response.inResponseTo());
        believing.claim(response, asIdp.name());
        if (!response.status().succeeded()) {
            throw new CommandFailure("the broker answered " + response.status() + ".");
        }
        Asserted asserted = believing.read(response, NEED);
        if (!asserted.identity()
                .attributes()
                .equals(Counterparts.citizen(login.citizen()).attributes())) {
            throw new IllegalStateException("the broker signed in another citizen.");
        }
        return asserted.requireSubject();
    }

    /** That many logins of returning citizens, from a few clients that each wait for their answer. */
    public void run(int logins, int clients, int citizens) {
        List<CompletableFuture<Void>> running = IntStream.range(0, clients)
                .mapToObj(client -> CompletableFuture.runAsync(
                        () -> IntStream.iterate(client, i -> i < logins, i -> i + clients)
                                .forEach(i -> login(i % citizens)),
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
        tabs.close();
    }

    private static Party party(byte[] metadata, Map<String, String> fields) {
        Definition definition = Definition.of(fields).withDefault(Field.COUNTRY, Counterparts.COUNTRY.code());
        return Terms.of(definition).party(definition, new MetadataReader(metadata).entities(), null);
    }

    private static final class SeenInMemory implements SeenMessages {
        private final Set<String> ids = ConcurrentHashMap.newKeySet();

        @Override
        public boolean add(String issuer, String id, Instant until) {
            return ids.add(id);
        }

        @Override
        public boolean contains(String issuer, String id) {
            return ids.contains(id);
        }
    }
}
