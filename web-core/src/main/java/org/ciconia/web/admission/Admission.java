package org.ciconia.web.admission;

import io.micrometer.core.instrument.Counter;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.health.DatabaseWatch;
import org.ciconia.web.health.Readiness;
import org.ciconia.web.health.ReadinessCheck;
import org.ciconia.web.settings.LimitSettings;
import org.ciconia.web.settings.ListenSettings;
import org.slf4j.MDC;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Decides which requests a server works on, and turns new logins away past its capacity so that those in progress can finish. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 4)
public final class Admission extends OncePerRequestFilter implements ReadinessCheck {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private final LimitSettings limits;
    private final int port;
    private final LoginPlaces logins;
    private final DatabaseWatch database;
    private final Connections citizens;
    private final Connections staff;
    private final WorkQueue work;
    private final Overload overload = new Overload(System.nanoTime());
    private final Counter shed;
    private final Optional<PassThrough> passThrough;

    Admission(
            LimitSettings limits,
            ListenSettings listen,
            LoginPlaces logins,
            DatabaseWatch database,
            Ports ports,
            Optional<PassThrough> passThrough,
            PrometheusMeterRegistry metrics) {
        this.limits = limits;
        this.passThrough = passThrough;
        this.port = listen.port();
        this.logins = logins;
        this.database = database;
        this.citizens = ports.citizens();
        this.staff = ports.staff();
        this.work = new WorkQueue(limits.busyRequests());
        this.shed = metrics.counter("ciconia.logins.shed");
        metrics.gauge("ciconia.requests.in.flight", work, WorkQueue::inFlight);
        metrics.more().counter("ciconia.connections.dropped", List.of(), ports.dropped());
    }

    /** Called before any work is spent on a new login. */
    public void admit(HttpServletRequest request) {
        admitWithoutPlace(request);
        if (!logins.take(Client.of(request))) {
            throw shed("fewer than " + limits.logins() + " unfinished logins");
        }
    }

    /** For new work that leaves no unfinished login, such as a logout. Only a client that overloads the server is turned away. */
    public void admitWithoutPlace(HttpServletRequest request) {
        if (overload.sheds(work.inFlight() > limits.busyRequests(), System.nanoTime())
                && work.inFlightLike(Client.of(request)) > limits.busyRequests()) {
            throw shed("at most " + limits.busyRequests() + " requests in flight");
        }
    }

    /** Frees this request's place for the rest of its time. {@link WaitingRoom} bounds those that do so. */
    void stepAside(HttpServletRequest request) {
        if (request.getAttribute(WorkQueue.Turn.class.getName()) instanceof WorkQueue.Turn turn) {
            work.leave(turn);
        }
    }

    @Override
    public Optional<String> whyNotReady() {
        return work.isStuckFor(LONGEST_WAIT) ? Optional.of("stuck") : Optional.empty();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        boolean citizen = request.getLocalPort() == port;
        Connections connections = citizen ? citizens : staff;
        String connection = Connections.idOf(request.getRemoteHost(), request.getRemotePort());
        WorkQueue.Turn turn = new WorkQueue.Turn(Client.of(request));
        boolean streamed = passThrough.filter(routes -> routes.covers(request)).isPresent();
        if (streamed) {
            // Once the stream is taken, Tomcat looks for parameters in the query alone.
            request.getInputStream();
        }
        try {
            if (!connections.begin(
                    connection, Client.of(request), citizen && !streamed && hasLargeBody(request), turn::cancel)) {
                turnAway(ErrorCode.BUSY, request, response);
            } else if (!citizen || request.getServletPath().equals(Readiness.FOR_WEB_TIER)) {
                chain.doFilter(request, response);
            } else {
                serveInTurn(turn, request, response, chain);
            }
        } finally {
            connections.end(connection);
        }
    }

    private void serveInTurn(
            WorkQueue.Turn turn, HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest whole = awaitForm(request);
        if (!database.isUp() && needsDatabase(request)) {
            turnAway(ErrorCode.UNAVAILABLE, request, response);
            return;
        }
        work.join(turn);
        request.setAttribute(WorkQueue.Turn.class.getName(), turn);
        try {
            if (turn.await(LONGEST_WAIT)) {
                chain.doFilter(whole, response);
            } else {
                turnAway(ErrorCode.BUSY, request, response);
            }
        } finally {
            work.leave(turn);
            MDC.clear();
        }
    }

    /** The form is read before the request joins the queue, so that a slow upload takes no place there. */
    private static HttpServletRequest awaitForm(HttpServletRequest request) {
        try {
            request.getParameterNames();
            return request;
        } catch (InvalidParameterException e) {
            return new UnreadableForm(request, e);
        }
    }

    /** A body past the limit is refused unread, so it needs no room. */
    private boolean hasLargeBody(HttpServletRequest request) {
        long length = request.getContentLengthLong();
        return (length > Capacity.SMALL_BODY_BYTES && length <= limits.formBytes())
                || request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null;
    }

    /** These work without the database: the error page with its style and languages, and the metadata that partners fetch. */
    private static boolean needsDatabase(HttpServletRequest request) {
        return !request.getServletPath()
                .matches("/assets/.*|/problem|/\\.well-known/.*|/oidc/jwks|.*/metadata/.*|.*\\.crl");
    }

    private static void turnAway(ErrorCode problem, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        // Taking the stream keeps Tomcat from reading the body when the error page asks for parameters.
        request.getInputStream();
        request.setAttribute(
                Refusal.class.getName(),
                new Refusal(
                        problem,
                        problem == ErrorCode.BUSY ? "room for a request" : "a database that takes writes",
                        null));
        response.sendError(HttpServletResponse.SC_SERVICE_UNAVAILABLE);
    }

    private Refusal shed(String expected) {
        shed.increment();
        return new Refusal(ErrorCode.BUSY, expected, "more");
    }
}
