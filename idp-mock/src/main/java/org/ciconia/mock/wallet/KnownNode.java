package org.ciconia.mock.wallet;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.metadata.Endpoints;

/** A node whose SAML metadata the mock has registered. Anyone can write a link, so the wallet calls only such a node's wallet routes. */
record KnownNode(String url, String party) {
    private static final String ID = "[\\w-][\\w.~-]*";
    private static final Pattern REQUEST_URI = Pattern.compile("(https?://[^?#]+)/wallet/request/" + ID);

    static KnownNode serving(String requestUri, Parties parties) {
        Matcher parts = REQUEST_URI.matcher(requestUri);
        String url = parts.matches() ? parts.group(1) : "";
        return parties.findByIssuer(url + Endpoints.SP_METADATA)
                .filter(party -> !url.isEmpty())
                .map(party -> new KnownNode(url, party.name()))
                .orElseThrow(() -> new Refusal(
                        ErrorCode.ISSUER_UNKNOWN,
                        "a request_uri under /wallet/request/ of a registered node",
                        url.isEmpty() ? "another URL" : url));
    }

    String requireResponseUri(String uri) {
        if (!uri.matches(Pattern.quote(url + "/wallet/response/") + ID)) {
            throw new Refusal(ErrorCode.CONSUMER_URL_UNKNOWN, "a response_uri under " + url + "/wallet/response/", uri);
        }
        return uri;
    }
}
