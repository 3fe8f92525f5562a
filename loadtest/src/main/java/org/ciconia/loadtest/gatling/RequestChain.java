package org.ciconia.loadtest.gatling;

import static io.gatling.javaapi.core.CoreDsl.StringBody;
import static io.gatling.javaapi.core.CoreDsl.bodyString;
import static io.gatling.javaapi.core.CoreDsl.doIfOrElse;
import static io.gatling.javaapi.core.CoreDsl.exec;
import static io.gatling.javaapi.http.HttpDsl.header;
import static io.gatling.javaapi.http.HttpDsl.http;
import static io.gatling.javaapi.http.HttpDsl.status;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.gatling.javaapi.core.ChainBuilder;
import io.gatling.javaapi.core.Session;
import io.gatling.javaapi.http.HttpRequestActionBuilder;
import org.ciconia.loadtest.workload.Answer;

/** The Gatling chain that makes an attempt's requests, one after another, until it ends. */
final class RequestChain {
    private RequestChain() {}

    static ChainBuilder chain(FailureCauses causes) {
        HttpRequestActionBuilder get = http("get").get(RequestChain::url);
        HttpRequestActionBuilder post = http("post")
                .post(RequestChain::url)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .body(StringBody(session -> attempt(session).call().body()));
        return exec(session -> {
                    attempt(session).start();
                    return session;
                })
                .asLongAs(session -> attempt(session).isUnderWay())
                .on(doIfOrElse(session -> attempt(session).call().form() == null)
                        .then(keepingAnswer(get))
                        .orElse(keepingAnswer(post))
                        .exec(session -> handOver(session, causes)));
    }

    private static HttpRequestActionBuilder keepingAnswer(HttpRequestActionBuilder request) {
        return request.check(
                status().saveAs("status"),
                header("Location").optional().saveAs("location"),
                bodyString().saveAs("body"));
    }

    private static Session handOver(Session session, FailureCauses causes) {
        if (session.contains("status")) {
            attempt(session)
                    .answered(new Answer(
                            session.getInt("status"),
                            session.getString("location"),
                            requireNonNullElse(session.getString("body"), "")));
        } else {
            attempt(session).unanswered(causes.take(session.userId()));
        }
        return session.removeAll("status", "location", "body");
    }

    private static String url(Session session) {
        return attempt(session).call().url().toString();
    }

    private static Attempt attempt(Session session) {
        return requireNonNull(session.get(UserPool.ATTEMPT));
    }
}
