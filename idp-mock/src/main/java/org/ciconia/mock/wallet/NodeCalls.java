package org.ciconia.mock.wallet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.stream.Collectors;
import org.ciconia.fetch.Caller;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.admission.WaitingRoom;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The wallet's two calls to a node. They wait outside the work queue, because the node calls back for the status list. */
record NodeCalls(Caller caller, WaitingRoom room) {
    /** A load test is one client with many logins at once. */
    private static final int PLACES = 4 * WaitingRoom.PLACES;

    /**
     * What a node made of a response.
     *
     * @param redirect absent if it gave the browser no way back
     */
    record Receipt(@Nullable String redirect, String error, String description) {}

    private interface Call {
        Caller.Reply make() throws IOException;
    }

    RequestObject fetch(KnownNode node, String requestUri) {
        String type = "application/" + RequestObject.TYPE;
        Caller.Reply reply = call(node.party(), () -> caller.get(URI.create(requestUri), Map.of("Accept", type)));
        if (reply.status() != 200) {
            throw new Refusal(ErrorCode.LOGIN_UNKNOWN, "a request that the node still holds", reply);
        }
        Refusal.unlessEqual(ErrorCode.REQUEST_INVALID, type, reply.type());
        return RequestObject.parse(reply.body());
    }

    Receipt send(PresentationRequest request, Map<String, String> fields) {
        String form = fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        Caller.Reply reply = call(
                request.party(),
                () -> caller.post(URI.create(request.responseUri()), Map.of("Accept", "application/json"), form));
        JsonNode answer = json(reply);
        String redirect = answer.path("redirect_uri").asString(null);
        if (redirect != null
                && !(redirect.startsWith(request.node() + "/")
                        && WebUrls.parse(redirect).isPresent())) {
            throw new Refusal(ErrorCode.CONSUMER_URL_UNKNOWN, "a redirect_uri under " + request.node(), "another");
        }
        return new Receipt(
                redirect,
                Refusal.oneLine(answer.path("error").asString(reply.status() == 200 ? "" : reply.toString())),
                Refusal.oneLine(answer.path("error_description").asString("")));
    }

    private Caller.Reply call(String party, Call call) {
        Caller.Reply reply = room.waitFor(party, PLACES, PLACES, () -> {
            try {
                return call.make();
            } catch (IOException e) {
                throw new Refusal(ErrorCode.UNAVAILABLE, "an answer from " + party, e.getMessage());
            }
        });
        if (reply.status() >= 500) {
            throw new Refusal(ErrorCode.UNAVAILABLE, "an answer from " + party, reply);
        }
        return reply;
    }

    private static JsonNode json(Caller.Reply reply) {
        try {
            return JsonMapper.shared().readTree(reply.body());
        } catch (JacksonException e) {
            return JsonMapper.shared().missingNode();
        }
    }
}
