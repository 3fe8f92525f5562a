package org.ciconia.portal.gateway;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import jakarta.annotation.PreDestroy;
import jakarta.servlet.ServletConfig;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.catalina.connector.ClientAbortException;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.portal.service.Application;
import org.ciconia.portal.service.Catalogue;
import org.ciconia.portal.service.PortalService;
import org.ciconia.web.admission.WaitingRoom;
import org.ciconia.web.page.Browser;
import org.eclipse.jetty.client.Result;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Carries a request to its application and the answer back. Each application has its own connections, threads and places. */
@Component
final class Relays {
    /** A browser loads the parts of a page side by side. */
    private static final int ONE_BROWSER = 8;

    private final Map<String, Relay> relays = new HashMap<>();
    private final WaitingRoom room;
    private final MeterRegistry metrics;

    Relays(Catalogue catalogue, FetchSettings fetch, ServletContext context, WaitingRoom room, MeterRegistry metrics)
            throws ServletException {
        this.room = room;
        this.metrics = metrics;
        for (PortalService offer : catalogue.services()) {
            if (offer.application() != null) {
                Relay relay = new Relay(fetch.network().tls());
                relay.init(Config.of(offer.service().id(), offer.application(), context));
                relays.put(offer.service().id(), relay);
            }
        }
    }

    /** @param signedIn is asked each second, so that signing out also ends a download or an event stream */
    void pass(Call call, Browser browser, String token, BooleanSupplier signedIn) throws IOException {
        String service = call.offer().service().id();
        Upload upload = new Upload(browser.request().getInputStream());
        Throwable failure;
        try {
            failure = room.waitFor(
                            "the service " + service,
                            call.application().requests(),
                            ONE_BROWSER,
                            () -> exchange(call, browser, upload, token, signedIn))
                    .getResponseFailure();
        } catch (Refusal full) {
            count(service, "slow");
            throw new Refusal(ErrorCode.SERVICE_SLOW, full.expected(), full.actual());
        }
        if (failure == null) {
            count(service, "answered");
        } else if (browser.response().isCommitted() || upload.isBrokenOff()) {
            count(service, "broken-off");
            // Tomcat then drops the connection, so that half a download does not pass for a whole one.
            throw new ClientAbortException(failure);
        } else if (failure instanceof CancellationException) {
            count(service, "broken-off");
            throw new Refusal(ErrorCode.SESSION_ENDED, "a session that lasts until the service answers", null);
        } else if (failure instanceof TimeoutException) {
            count(service, "slow");
            throw new Refusal(
                    ErrorCode.SERVICE_SLOW,
                    "an answer from the service " + service + " within "
                            + call.application().timeout().toSeconds() + " s",
                    null);
        } else {
            count(service, "down");
            // The failure's message may quote the URL that the citizen asked for, so only its kind is logged.
            throw new Refusal(
                    ErrorCode.SERVICE_DOWN,
                    "an answer from the service " + service + " at "
                            + call.application().url(),
                    failure.getClass().getSimpleName());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private Result exchange(Call call, Browser browser, Upload upload, String token, BooleanSupplier signedIn) {
        Relay.Exchange exchange = requireNonNull(
                        relays.get(call.offer().service().id()))
                .begin(
                        call,
                        browser.request(),
                        browser.response(),
                        upload,
                        headers -> RequestHeaders.rewrite(headers, call, browser, token),
                        new ResponseHeaders(call, browser.server()));
        try {
            while (!endsWithinASecond(exchange) && signedIn.getAsBoolean()) {
                // The proxy's threads do the work.
            }
        } finally {
            if (!exchange.result().isDone()) {
                exchange.request().abort(new CancellationException());
            }
            // Nothing may touch the request or its answer after this thread has let go of them.
            exchange.result().join();
            upload.takeBack();
        }
        return exchange.result().join();
    }

    private static boolean endsWithinASecond(Relay.Exchange exchange) {
        return exchange.result()
                .thenApply(result -> true)
                .completeOnTimeout(false, 1, TimeUnit.SECONDS)
                .join();
    }

    private void count(String service, String outcome) {
        metrics.counter("ciconia.gateway.requests", "service", service, "outcome", outcome)
                .increment();
    }

    @PreDestroy
    void stop() {
        relays.values().forEach(Relay::destroy);
    }

    private record Config(String getServletName, ServletContext getServletContext, Map<String, String> parameters)
            implements ServletConfig {
        static Config of(String service, Application application, ServletContext context) {
            return new Config(
                    "gateway-" + service,
                    context,
                    Map.of(
                            "viaHost",
                            "portal",
                            // A request may block one thread in each direction.
                            "maxThreads",
                            String.valueOf(2 * application.requests() + 16),
                            "idleTimeout",
                            String.valueOf(application.timeout().toMillis()),
                            "maxConnections",
                            String.valueOf(application.requests()),
                            "maxRequestHeadersSize",
                            "65536",
                            "maxResponseHeadersSize",
                            "24576"));
        }

        @Override
        public @Nullable String getInitParameter(String name) {
            return parameters.get(name);
        }

        @Override
        public Enumeration<String> getInitParameterNames() {
            return Collections.enumeration(parameters.keySet());
        }
    }
}
