package org.ciconia.node.face.oidc;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.party.RelyingParty;
import org.ciconia.web.admission.Client;
import org.ciconia.web.store.Tickets;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Requests that clients have pushed. Each is sealed under its request_uri, because a hint in it may name a person. */
@Component
final class PushedRequests {

    static final String PREFIX = "urn:ietf:params:oauth:request_uri:";
    static final Duration LIFETIME = Duration.ofSeconds(60);

    private static final int MOST_BYTES = 16 * 1024;

    /** Until an instance has stored this much in one lifetime, nobody is limited. */
    private static final long ROOM_BYTES = 32 << 20;

    /** After that, each caller may still store this much, up to twice the room in all. */
    private static final long LITTLE_BYTES = 32 << 10;

    private final Tickets tickets;
    private final JsonMapper json;
    private final Map<Client, Long> stored = new HashMap<>();
    private long total;

    record PushedRequest(String party, String sealed) {}

    PushedRequests(Tickets tickets, JsonMapper json) {
        this.tickets = tickets;
        this.json = json;
    }

    String keep(RelyingParty client, Parameters request, Client caller) {
        Map<String, List<String>> kept = new TreeMap<>(request.all());
        kept.keySet().removeIf(name -> name.startsWith("client_"));
        byte[] bytes = json.writeValueAsBytes(new Parameters(kept));
        if (bytes.length > MOST_BYTES) {
            throw new Refusal(
                    ErrorCode.MESSAGE_TOO_LARGE, "a request of at most " + MOST_BYTES + " bytes", bytes.length);
        }
        requireRoom(caller, bytes.length);
        String uri = PREFIX + Crypto.randomToken();
        tickets.put(uri, new PushedRequest(client.name(), Crypto.seal(uri, bytes)), LIFETIME);
        return uri;
    }

    /** Anyone can push in a public client's name. */
    synchronized void requireRoom(Client caller, int bytes) {
        if (total + bytes > (stored.getOrDefault(caller, 0L) < LITTLE_BYTES ? 2 * ROOM_BYTES : ROOM_BYTES)) {
            throw new Refusal(ErrorCode.BUSY, "room for a pushed request", null);
        }
        total += bytes;
        stored.merge(caller, (long) bytes, Long::sum);
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    synchronized void beginLifetime() {
        total = 0;
        stored.clear();
    }

    /** The login that it begins must use the URI up. */
    Parameters find(RelyingParty client, String uri) {
        return tickets.find(uri, PushedRequest.class)
                .filter(pushed -> pushed.party().equals(client.name()))
                .flatMap(pushed -> Crypto.unseal(uri, pushed.sealed()))
                .map(bytes -> json.readValue(bytes, Parameters.class))
                .orElseThrow(() -> new Refusal(
                        ErrorCode.REQUEST_URI_UNKNOWN,
                        "a request that this client has pushed within " + LIFETIME.toSeconds() + " s",
                        "another"));
    }
}
