package org.ciconia.loadtest.gatling;

import static io.gatling.javaapi.core.CoreDsl.asLongAs;
import static io.gatling.javaapi.core.CoreDsl.bodyString;
import static io.gatling.javaapi.core.CoreDsl.doIfOrElse;
import static io.gatling.javaapi.http.HttpDsl.header;
import static io.gatling.javaapi.http.HttpDsl.http;
import static io.gatling.javaapi.http.HttpDsl.status;
import static java.util.Objects.requireNonNull;

import io.gatling.javaapi.core.ChainBuilder;
import io.gatling.javaapi.core.Session;
import io.gatling.javaapi.http.HttpRequestActionBuilder;
import java.util.Optional;

/** The Gatling chain that makes an attempt's requests, one after another, until it ends. */
final class Walker {
    private Walker() {}

    static ChainBuilder chain() {
        HttpRequestActionBuilder get =
                http("get").get(session -> attempt(session).call().url());
        HttpRequestActionBuilder post = http("post")
                .post(session -> attempt(session).call().url())
                .formParamMap(session -> requireNonNull(attempt(session).call().form()));
        return asLongAs(session -> attempt(session).isUnderWay())
                .on(doIfOrElse(session -> attempt(session).call().form() == null)
                        .then(keepingAnswer(get))
                        .orElse(keepingAnswer(post))
                        .exec(Walker::handOver));
    }

    private static HttpRequestActionBuilder keepingAnswer(HttpRequestActionBuilder request) {
        return request.check(
                status().saveAs("status"),
                header("Location").optional().saveAs("location"),
                bodyString().saveAs("body"));
    }

    private static Session handOver(Session session) {
        if (session.contains("status")) {
            attempt(session)
                    .answered(session.getInt("status"), session.getString("location"), session.getString("body"));
        } else {
            attempt(session).end(Optional.of("no answer"));
        }
        return session.removeAll("status", "location", "body");
    }

    private static Attempt attempt(Session session) {
        return session.get(Turnstile.ATTEMPT);
    }
}
