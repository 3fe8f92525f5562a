package org.ciconia.web.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.ciconia.web.admission.Capacity;
import org.ciconia.web.listen.Listeners;
import org.ciconia.web.registry.Author;
import org.ciconia.web.registry.Rejection;
import org.ciconia.web.settings.ListenSettings;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** The guard of the admin port. Beside health and signing in, nothing passes without a token or a session. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 5)
class AdminPort extends OncePerRequestFilter {
    private static final Set<String> OPEN =
            Set.of("/health", "/health/live", "/health/ready", SignIn.BY_TOKEN, SignIn.BY_OIDC, SignIn.CALLBACK);
    private static final int MOST_BYTES_WHEN_OPEN = 4096;

    private final Object largeBodies = new Object();
    private final ListenSettings listen;
    private final StaffSessions sessions;
    private final ConsolePages pages;

    AdminPort(ListenSettings listen, StaffSessions sessions, ConsolePages pages) {
        this.listen = listen;
        this.sessions = sessions;
        this.pages = pages;
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return request.getLocalPort() != listen.adminPort();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (passes(this::identify, request, response)) {
            // A large body may take much memory, so they take turns.
            synchronized (request.getContentLengthLong() > Capacity.SMALL_BODY_BYTES ? largeBodies : request) {
                if (passes(this::authorise, request, response)) {
                    chain.doFilter(request, response);
                }
            }
        }
    }

    /** Answers the request itself if the check refuses it. */
    private boolean passes(Consumer<HttpServletRequest> check, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        try {
            check.accept(request);
            return true;
        } catch (Rejection | DataAccessException e) {
            ResponseEntity<String> answer =
                    pages.refusal(e instanceof Rejection rejection ? rejection : AdminErrors.ofFault(e), request);
            response.setStatus(answer.getStatusCode().value());
            answer.getHeaders().forEach((name, values) -> response.setHeader(name, values.get(0)));
            response.getWriter().write(String.valueOf(answer.getBody()));
            return false;
        }
    }

    private boolean isScrape(HttpServletRequest request) {
        return request.getRequestURI().equals(Monitoring.METRICS) && sessions.hasMetricsToken(request);
    }

    private void identify(HttpServletRequest request) {
        if (OPEN.contains(request.getRequestURI()) || isScrape(request)) {
            requireAtMost(MOST_BYTES_WHEN_OPEN, request);
            return;
        }
        Staff staff = sessions.behind(request)
                .orElseThrow(() -> new Rejection(
                        HttpStatus.UNAUTHORIZED,
                        "token-needed",
                        "Send the admin token as a bearer token, or sign in."));
        request.setAttribute(Staff.ATTRIBUTE, staff);
        requireAtMost(Listeners.ADMIN_BODY_BYTES, request);
    }

    /** This may read a form. */
    private void authorise(HttpServletRequest request) {
        if (!(request.getAttribute(Staff.ATTRIBUTE) instanceof Staff staff)
                || request.getMethod().matches("GET|HEAD")) {
            return;
        }
        if (!staff.admin() && !request.getRequestURI().equals(SignIn.OUT)) {
            throw new Rejection(HttpStatus.FORBIDDEN, "admin-needed", "A viewer cannot change anything.");
        }
        if (!staff.formToken().isEmpty() && !carries(request, staff.formToken())) {
            throw new Rejection(
                    HttpStatus.FORBIDDEN,
                    "form-invalid",
                    "This page is out of date. Go back, reload it and try again.");
        }
        request.setAttribute(Author.ATTRIBUTE, new Author(staff.name(), confirms(request, staff)));
    }

    /** A script's body is JSON whatever its content type says, so only a browser's is read as a form. */
    private static boolean confirms(HttpServletRequest request, Staff staff) {
        return staff.formToken().isEmpty()
                ? List.of(Objects.toString(request.getQueryString(), "").split("&"))
                        .contains("confirm=true")
                : "true".equals(request.getParameter("confirm"));
    }

    private static boolean carries(HttpServletRequest request, String formToken) {
        try {
            return MessageDigest.isEqual(
                    formToken.getBytes(UTF_8),
                    Objects.toString(request.getParameter("formToken"), "").getBytes(UTF_8));
        } catch (InvalidParameterException e) {
            throw Rejection.invalid(
                    "The form is malformed, or more than 8 MiB was pasted into it. A file may have 256 MiB.");
        }
    }

    private static void requireAtMost(int bytes, HttpServletRequest request) {
        if (request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null) {
            throw new Rejection(HttpStatus.LENGTH_REQUIRED, "length-needed", "Send a Content-Length.");
        }
        if (request.getContentLengthLong() > bytes) {
            throw new Rejection(
                    HttpStatus.CONTENT_TOO_LARGE,
                    "message-too-large",
                    "A request may have at most " + bytes + " bytes"
                            + (bytes == MOST_BYTES_WHEN_OPEN ? "." : ", and metadata at most 256 MiB."));
        }
    }
}
