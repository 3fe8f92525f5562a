package org.ciconia.web.login;

import io.micrometer.core.instrument.Counter;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.settings.LimitSettings;
import org.ciconia.web.settings.ListenSettings;
import org.slf4j.MDC;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Turns new logins away past capacity, so that those in progress can finish. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 4)
public final class Admission extends OncePerRequestFilter {
    private final LimitSettings limits;
    private final int port;
    private final JdbcClient db;
    private final Clock clock;
    private final Counter shed;
    private final Overload overload = new Overload(System.nanoTime());
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicLong logins = new AtomicLong();

    Admission(
            LimitSettings limits, ListenSettings listen, JdbcClient db, Clock clock, PrometheusMeterRegistry metrics) {
        this.port = listen.port();
        this.limits = limits;
        this.db = db;
        this.clock = clock;
        this.shed = metrics.counter("ciconia.logins.shed");
        metrics.gauge("ciconia.logins.in.progress", logins);
        metrics.gauge("ciconia.requests.in.flight", requests);
    }

    /** Called before any work is spent on a new login. */
    public void admit() {
        if (logins.get() >= limits.logins()
                || overload.sheds(requests.get() > limits.busyRequests(), System.nanoTime())) {
            shed.increment();
            throw new Refusal(Problem.BUSY, "room for a login", null);
        }
        logins.incrementAndGet();
    }

    /** Those of all instances. */
    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void countLogins() {
        logins.set(db.sql("SELECT count(*) FROM logins WHERE expires_at > ?")
                .param(clock.millis())
                .query(Long.class)
                .single());
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return request.getLocalPort() != port;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        // This waits for the form. A slow upload is no load on us.
        Inputs.hint(request, "login");
        requests.incrementAndGet();
        try {
            chain.doFilter(request, response);
        } finally {
            requests.decrementAndGet();
            MDC.remove(Login.LOG_KEY);
        }
    }
}
