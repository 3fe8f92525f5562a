package org.ciconia.mock.fault;

import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.ciconia.saml.binding.Outbound;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.crypto.KeyMaker;
import org.ciconia.saml.crypto.KeyRing;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Level;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Spoils each IdP's answers as its administrator has asked, until the mock restarts. */
@Component
public final class Faults {
    private static final Duration SKEW = Duration.ofMinutes(10);
    private static final Duration DELAY = Duration.ofSeconds(6);
    private static final String RESPONSE = "SAMLResponse";

    private final Map<String, Fault> chosen = new ConcurrentHashMap<>();
    private final Map<List<String>, Outbound.Post> lastSent = new ConcurrentHashMap<>();
    private final Supplier<KeyRing> unpublished;

    Faults(Clock clock) {
        this.unpublished = SingletonSupplier.of(
                () -> new KeyRing(List.of(new KeyMaker(clock).forMessages("Not in any metadata")), List.of()));
    }

    public Outbound send(String idp, Answer answer) {
        List<String> pair = List.of(idp, answer.requester().name());
        SpRole sp = answer.requester().asSp();
        Identity identity = answer.identity();
        Outbound.Post sent = switch (of(idp)) {
            case NONE -> answer.write();
            case WRONG_KEY ->
                answer.by(unpublished.get(), answer.writer().clock()).write();
            case SKEWED_CLOCK ->
                answer.by(answer.writer().keys(), Clock.offset(answer.writer().clock(), SKEW))
                        .write();
            case WRONG_AUDIENCE ->
                answer.to("https://someone-else.example/sp", sp.encryption()).write();
            case LOW_LEVEL ->
                answer.about(identity.at(
                                Level.ofQaa(String.valueOf(answer.need().level().qaa() - 1))
                                        .orElse(Level.MINIMAL)))
                        .write();
            case MISSING_ATTRIBUTE ->
                answer.about(identity.with(Attribute.SURNAME, List.of())).write();
            case UNENCRYPTED -> answer.to(sp.entityId(), List.of()).write();
            case REPLAYED ->
                inPlaceOf(
                        answer.write(),
                        lastSent.computeIfAbsent(
                                pair,
                                first -> answer.toRequest(Crypto.randomXmlId()).write()));
            case SLOW -> late(answer.write());
        };
        if (of(idp) == Fault.NONE) {
            lastSent.put(pair, sent);
        }
        return sent;
    }

    Fault of(String idp) {
        return chosen.getOrDefault(idp, Fault.NONE);
    }

    void set(String idp, Fault fault) {
        chosen.put(idp, fault);
    }

    private static Outbound.Post inPlaceOf(Outbound.Post due, Outbound.Post earlier) {
        Map<String, String> fields = new LinkedHashMap<>(due.fields());
        fields.put(RESPONSE, earlier.fields().get(RESPONSE));
        return new Outbound.Post(due.url(), fields, earlier.stamp());
    }

    private static Outbound.Post late(Outbound.Post message) {
        try {
            Thread.sleep(DELAY.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return message;
    }
}
