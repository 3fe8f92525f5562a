package org.ciconia.web.listen;

import jakarta.servlet.FilterChain;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.ciconia.web.settings.ListenSettings;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Answers everything on the admin port, so that no citizen's route is served there and no admin route elsewhere. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
class AdminPort extends OncePerRequestFilter {
    private final ListenSettings listen;
    private final JdbcClient db;

    AdminPort(ListenSettings listen, JdbcClient db) {
        this.listen = listen;
        this.db = db;
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return request.getLocalPort() != listen.adminPort();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException {
        if (request.getRequestURI().equals("/health")) {
            db.sql("SELECT 1").query(Integer.class).single();
            answer(response, HttpStatus.OK, "{\"status\":\"up\"}");
        } else {
            answer(response, HttpStatus.NOT_FOUND, "{\"error\":\"page-not-found\"}");
        }
    }

    private static void answer(HttpServletResponse response, HttpStatus status, String json) throws IOException {
        response.setStatus(status.value());
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.getWriter().write(json);
    }
}
