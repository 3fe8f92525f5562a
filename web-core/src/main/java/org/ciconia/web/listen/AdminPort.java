package org.ciconia.web.listen;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import jakarta.servlet.FilterChain;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.ciconia.saml.crypto.SecretFiles;
import org.ciconia.web.settings.ListenSettings;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Answers everything on the admin port, so that no citizen's route is served there and no admin route elsewhere. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
class AdminPort extends OncePerRequestFilter {
    private static final String JSON = MediaType.APPLICATION_JSON_VALUE;
    private static final String BEARER = "Bearer ";

    private final ListenSettings listen;
    private final JdbcClient db;
    private final PrometheusMeterRegistry metrics;
    private final Secret token;

    AdminPort(ListenSettings listen, JdbcClient db, PrometheusMeterRegistry metrics) {
        this.listen = listen;
        this.db = db;
        this.metrics = metrics;
        SecretFiles.createIfAbsent(listen.adminToken().toPath());
        this.token = new Secret(listen.adminToken());
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return request.getLocalPort() != listen.adminPort();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException {
        String path = request.getRequestURI();
        if (path.equals("/health")) {
            db.sql("SELECT 1").query(Integer.class).single();
            answer(response, HttpStatus.OK, JSON, "{\"status\":\"up\"}");
        } else if (!hasToken(request)) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            answer(response, HttpStatus.UNAUTHORIZED, JSON, "{\"error\":\"token-needed\"}");
        } else if (path.equals("/metrics")) {
            answer(response, HttpStatus.OK, "text/plain; version=0.0.4; charset=utf-8", metrics.scrape());
        } else {
            answer(response, HttpStatus.NOT_FOUND, JSON, "{\"error\":\"page-not-found\"}");
        }
    }

    private boolean hasToken(HttpServletRequest request) {
        String header = requireNonNullElse(request.getHeader(HttpHeaders.AUTHORIZATION), "");
        return header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                && token.matches(header.substring(BEARER.length()));
    }

    private static void answer(HttpServletResponse response, HttpStatus status, String type, String body)
            throws IOException {
        response.setStatus(status.value());
        response.setContentType(type);
        response.getWriter().write(body);
    }
}
