package org.ciconia.web.page;

import jakarta.servlet.http.HttpServletResponse;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.security.web.header.HeaderWriterFilter;
import org.springframework.security.web.header.writers.ContentSecurityPolicyHeaderWriter;
import org.springframework.security.web.header.writers.DelegatingRequestMatcherHeaderWriter;
import org.springframework.security.web.header.writers.HstsHeaderWriter;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter;
import org.springframework.security.web.header.writers.StaticHeadersWriter;
import org.springframework.security.web.header.writers.XContentTypeOptionsHeaderWriter;
import org.springframework.stereotype.Component;

/** Spring Security's protective headers, on every answer of both ports. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
final class SecurityHeaders extends HeaderWriterFilter {
    /** It has no form-action: browsers apply that to every redirect after a form, and a partner may redirect anywhere. */
    private static final String POLICY = "default-src 'none'; style-src 'self'; img-src 'self'; script-src "
            + Scripts.ALL.stream().map(SecurityHeaders::hashOf).collect(Collectors.joining(" "))
            + "; base-uri 'none'; frame-ancestors 'none'";

    SecurityHeaders(ServerSettings server) {
        super(List.of(
                new ContentSecurityPolicyHeaderWriter(POLICY),
                new XContentTypeOptionsHeaderWriter(),
                new ReferrerPolicyHeaderWriter(ReferrerPolicyHeaderWriter.ReferrerPolicy.STRICT_ORIGIN),
                new DelegatingRequestMatcherHeaderWriter(
                        request -> !request.getRequestURI().startsWith("/assets/"),
                        new StaticHeadersWriter(HttpHeaders.CACHE_CONTROL, "no-store")),
                // A demo must not pin localhost to https for every other program on the machine.
                new HstsHeaderWriter(request -> server.isHttps() && !server.demo(), 31_536_000, false)));
        setShouldWriteHeadersEagerly(true);
    }

    /** For an answer that passes no filter. */
    static void protect(HttpServletResponse response) {
        response.setHeader("Content-Security-Policy", POLICY);
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
    }

    private static String hashOf(String script) {
        return "'sha256-" + Base64.getEncoder().encodeToString(Crypto.sha256(script)) + "'";
    }
}
