package org.ciconia.web.listen;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import org.ciconia.web.settings.ListenSettings;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Takes the path of the public URL off each request, so that a web tier may pass it on or strip it. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class PathPrefix extends OncePerRequestFilter {
    private final String prefix;

    private final int port;

    PathPrefix(ServerSettings server, ListenSettings listen) {
        this.port = listen.port();
        this.prefix = URI.create(server.url()).getRawPath();
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return prefix.isEmpty()
                || request.getLocalPort() != port
                || !(request.getRequestURI() + "/").startsWith(prefix + "/");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String path = request.getRequestURI().equals(prefix)
                ? "/"
                : request.getRequestURI().substring(prefix.length());
        chain.doFilter(
                new HttpServletRequestWrapper(request) {
                    @Override
                    public String getRequestURI() {
                        return path;
                    }

                    @Override
                    public String getServletPath() {
                        return path;
                    }
                },
                response);
    }
}
