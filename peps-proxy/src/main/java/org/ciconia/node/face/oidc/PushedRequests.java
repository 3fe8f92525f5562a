package org.ciconia.node.face.oidc;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.party.RelyingParty;
import org.ciconia.web.store.Tickets;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Requests that clients have pushed. Each is sealed under its request_uri, because a hint in it may name a person. */
@Component
record PushedRequests(Tickets tickets, JsonMapper json) {

    static final String PREFIX = "urn:ietf:params:oauth:request_uri:";
    static final Duration LIFETIME = Duration.ofSeconds(60);

    private static final int MOST_BYTES = 16 * 1024;

    record PushedRequest(String party, String sealed) {}

    String keep(RelyingParty client, Parameters request) {
        Map<String, List<String>> kept = new TreeMap<>(request.all());
        kept.keySet().removeIf(name -> name.startsWith("client_"));
        byte[] bytes = json.writeValueAsBytes(new Parameters(kept));
        if (bytes.length > MOST_BYTES) {
            throw new Refusal(
                    ErrorCode.MESSAGE_TOO_LARGE, "a request of at most " + MOST_BYTES + " bytes", bytes.length);
        }
        String uri = PREFIX + Crypto.randomToken();
        tickets.put(uri, new PushedRequest(client.name(), Crypto.seal(uri, bytes)), LIFETIME);
        return uri;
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
