package org.ciconia.mock.fault;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level;
import org.ciconia.mock.saml.Recipient;
import org.ciconia.mock.saml.Responder;
import org.ciconia.mock.saml.Statement;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Spoils each IdP's answers as its administrator has asked, until the mock restarts. */
@Component
public final class Faults {
    static final Duration SKEW = Duration.ofMinutes(10);
    static final Duration AGE = Duration.ofHours(1);
    static final String STRANGER = "https://someone-else.example";
    private static final Duration DELAY = Duration.ofSeconds(6);

    private final Map<String, Fault> chosen = new ConcurrentHashMap<>();
    private final Map<List<String>, byte[]> lastSent = new ConcurrentHashMap<>();
    private final Supplier<KeyRing> unpublished;

    Faults(Clock clock) {
        this.unpublished = SingletonSupplier.of(
                () -> new KeyRing(List.of(new KeyMaker(clock).forMessages("Not in any metadata")), List.of()));
    }

    /** @param asked the lowest level that the requester takes */
    public byte[] write(String idp, Answer answer, Level asked) {
        Recipient recipient = answer.recipient();
        List<String> pair = List.of(idp, recipient.party().name());
        Responder responder = answer.responder();
        Statement statement = answer.statement();
        byte[] sent = switch (of(idp)) {
            case NONE, WRONG_NONCE, WRONG_ISSUER, WRONG_USERINFO, ALG_NONE, CHANGED_KEY -> answer.write();
            case EXPIRED ->
                answer.by(responder.keys(), Clock.offset(responder.clock(), AGE.negated()))
                        .write();
            case WRONG_KEY -> answer.by(unpublished.get(), responder.clock()).write();
            case SKEWED_CLOCK ->
                answer.by(responder.keys(), Clock.offset(responder.clock(), SKEW))
                        .write();
            case WRONG_AUDIENCE -> answer.to(STRANGER + "/sp", recipient.key()).write();
            case LOW_LEVEL -> answer.saying(statement.at(below(asked).uri())).write();
            case MISSING_ATTRIBUTE ->
                answer.saying(statement.without(Attribute.SURNAME.eidasUri().orElseThrow()))
                        .write();
            case UNENCRYPTED -> answer.to(recipient.audience(), null).write();
            case REPLAYED ->
                lastSent.computeIfAbsent(
                        pair, first -> answer.toRequest(Crypto.randomXmlId()).write());
            case SLOW -> late(answer.write());
        };
        if (of(idp) == Fault.NONE) {
            lastSent.put(pair, sent);
        }
        return sent;
    }

    public Fault of(String idp) {
        return chosen.getOrDefault(idp, Fault.NONE);
    }

    public void set(String idp, Fault fault) {
        chosen.put(idp, fault);
    }

    static Level below(Level level) {
        return Level.ofQaa(String.valueOf(level.qaa() - 1)).orElse(Level.MINIMAL);
    }

    static <T> T late(T message) {
        try {
            Thread.sleep(DELAY.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return message;
    }
}
