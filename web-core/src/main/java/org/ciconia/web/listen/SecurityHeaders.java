package org.ciconia.web.listen;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Base64;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.web.page.Scripts;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** The same protective headers on every answer. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
class SecurityHeaders extends OncePerRequestFilter {
    // No form-action: browsers apply it to every redirect after a form, and where a partner redirects is its own
    // affair.
    private static final String POLICY = "default-src 'none'; style-src 'self'; img-src 'self'; script-src "
            + hashOf(Scripts.ONE_CLICK) + " " + hashOf(Scripts.AUTO_POST) + "; base-uri 'none'; frame-ancestors 'none'";

    private final ServerSettings server;

    SecurityHeaders(ServerSettings server) {
        this.server = server;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        response.setHeader("Content-Security-Policy", POLICY);
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Referrer-Policy", "strict-origin");
        if (!request.getRequestURI().startsWith("/assets/")) {
            response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        }
        // A demo must not pin localhost to https for every other program on the machine.
        if (server.isHttps() && !server.demo()) {
            response.setHeader("Strict-Transport-Security", "max-age=31536000");
        }
        chain.doFilter(request, response);
    }

    private static String hashOf(String script) {
        return "'sha256-" + Base64.getEncoder().encodeToString(Crypto.sha256(script)) + "'";
    }
}
