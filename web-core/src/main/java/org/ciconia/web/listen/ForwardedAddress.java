package org.ciconia.web.listen;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
    /** Brackets with a port, a zone, and what may stand around an IPv4 address. */
    private static final List<Pattern> AROUND_AN_ADDRESS = Stream.of(
                    "^\\[(.*)](:\\d+)?$", "^([^%]*)%.*", "(?i)^(?:::ffff:)?(\\d+\\.[\\d.]+)(:\\d+)?$")
            .map(Pattern::compile)
            .toList();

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
        String address = header.substring(header.lastIndexOf(',') + 1).strip();
        for (Pattern around : AROUND_AN_ADDRESS) {
            address = around.matcher(address).replaceFirst("$1");
        }
        return Optional.of(address).filter(IPAddress::isValid);
    }
}
