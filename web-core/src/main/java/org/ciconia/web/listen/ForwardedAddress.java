package org.ciconia.web.listen;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.Optional;
import org.bouncycastle.util.IPAddress;
import org.ciconia.web.settings.ListenSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Takes the citizen's address from X-Forwarded-For, if the web tier sent it. The web tier is known by a secret, since
 * its address may be that of every other program on its machine.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 3)
class ForwardedAddress extends OncePerRequestFilter {
    private final @Nullable Secret webTier;

    ForwardedAddress(ListenSettings listen) {
        File file = listen.webTierSecret();
        this.webTier = file == null ? null : new Secret(file);
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return webTier == null || !webTier.matches(request.getHeader("Ciconia-Web-Tier"));
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String address = lastIn(String.join(",", Collections.list(request.getHeaders("X-Forwarded-For"))))
                .orElse(request.getRemoteAddr());
        chain.doFilter(
                new HttpServletRequestWrapper(request) {
                    @Override
                    public String getRemoteAddr() {
                        return address;
                    }
                },
                response);
    }

    /** Only the last entry was written by the web tier; a client can forge the others. In a bare IPv6 address, the last group is not a port. */
    static Optional<String> lastIn(String header) {
        String address = header.substring(header.lastIndexOf(',') + 1)
                .strip()
                .replaceFirst("^\\[(.*)](:\\d+)?$", "$1")
                .replaceFirst("%.*", "")
                .replaceFirst("(?i)^(?:::ffff:)?(\\d+\\.[\\d.]+)(:\\d+)?$", "$1");
        return Optional.of(address).filter(IPAddress::isValid);
    }
}
