package org.ciconia.wallet.response;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.wallet.credential.Json;

/** What a wallet's answer says. Anyone who has seen the request can write this, so it proves nothing by itself. */
record Parameters(Json json) {
    /** The wallet's own words may name the citizen, so only an error that we know is quoted. */
    private static final Set<String> ERRORS = Set.of(
            "invalid_request",
            "invalid_client",
            "invalid_scope",
            "invalid_request_uri",
            "invalid_request_object",
            "invalid_request_uri_method",
            "vp_formats_not_supported",
            "wallet_unavailable",
            "server_error");

    /** A wallet that could not read our request does not know the state. */
    void requireState(String state) {
        Optional<String> found = json.text("state");
        if (!found.map(state::equals).orElse(json.has("error"))) {
            throw new Refusal(ErrorCode.STATE_WRONG, "the state of our request", found.isEmpty() ? null : "another");
        }
    }

    String onlyPresentation(List<String> queryIds) {
        Optional<String> error = json.text("error");
        if (error.isPresent()) {
            throw refusalFor(error.get());
        }
        Json token = json.object("vp_token").orElseThrow(() -> json.lacks("vp_token"));
        if (!queryIds.containsAll(token.members().keySet())) {
            throw Json.invalid("a vp_token that answers one of the queries " + queryIds, "another query");
        }
        List<String> presentations =
                queryIds.stream().flatMap(id -> token.texts(id).stream()).toList();
        if (presentations.size() != 1) {
            throw Json.invalid("exactly one presentation", presentations.size());
        }
        return presentations.get(0);
    }

    /** A wallet without a fitting PID also says access_denied, so that nobody learns what it holds. */
    private static Refusal refusalFor(String error) {
        return error.equals("access_denied")
                ? new Refusal(ErrorCode.LOGIN_CANCELLED, "a presentation", error)
                : new Refusal(
                        ErrorCode.WALLET_REFUSED,
                        "a presentation",
                        ERRORS.contains(error) ? error : "an unknown error");
    }
}
