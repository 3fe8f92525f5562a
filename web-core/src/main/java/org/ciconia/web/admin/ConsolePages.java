package org.ciconia.web.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.Content;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.Finding;
import org.ciconia.web.page.Pages;
import org.ciconia.web.registry.Rejection;
import org.ciconia.web.settings.ServerSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Renders the console. Its style is inline, since the admin port serves no file to someone who has not signed in. */
@Component
public final class ConsolePages {
    private final TemplateEngine engine = TemplateEngine.createPrecompiled(ContentType.Html);
    private final ServerSettings server;
    private final OidcSettings oidc;
    private final JsonMapper json;
    private final String style;

    record Refused(String error, String message, List<Finding> findings) {}

    ConsolePages(ServerSettings server, OidcSettings oidc, JsonMapper json) throws IOException {
        this.server = server;
        this.oidc = oidc;
        this.json = json;
        this.style = new ClassPathResource("assets/ciconia.css").getContentAsString(UTF_8)
                + new ClassPathResource("assets/console.css").getContentAsString(UTF_8);
    }

    /** @param staff absent before signing in */
    public ResponseEntity<String> show(
            HttpStatus status, @Nullable Staff staff, String title, String template, Map<String, Object> values) {
        Map<String, Object> all = new HashMap<>(values);
        all.putAll(Map.of(
                "staff",
                Objects.requireNonNullElse(staff, Staff.NOBODY),
                "title",
                title,
                "server",
                server.displayName(),
                "style",
                style));
        all.put("body", (Content) out -> engine.render("console/" + template + ".jte", all, out));
        StringOutput html = new StringOutput();
        engine.render("console/layout.jte", all, html);
        String styleHash = Base64.getEncoder().encodeToString(Crypto.sha256(style));
        return answering(status)
                .header(
                        "Content-Security-Policy",
                        "default-src 'none'; img-src data:; style-src 'sha256-" + styleHash
                                + "'; base-uri 'none'; frame-ancestors 'none'")
                .contentType(Pages.HTML)
                .body(html.toString());
    }

    /** A page for a browser, and JSON for anything else. */
    ResponseEntity<String> refusal(Rejection rejection, HttpServletRequest request) {
        if (!Objects.toString(request.getHeader(HttpHeaders.ACCEPT), "").contains(MediaType.TEXT_HTML_VALUE)) {
            return answering(rejection.status())
                    .contentType(new MediaType(MediaType.APPLICATION_JSON, UTF_8))
                    .body(json.writeValueAsString(new Refused(
                            rejection.code(), String.valueOf(rejection.getMessage()), rejection.findings())));
        }
        return rejection.status() == HttpStatus.UNAUTHORIZED
                ? show(
                        rejection.status(),
                        null,
                        "Sign in to the console",
                        "signin",
                        Map.of(
                                "oidc",
                                oidc.issuer() == null
                                        ? ""
                                        : oidc.at(SignIn.BY_OIDC).toString(),
                                "rejection",
                                rejection))
                : show(
                        rejection.status(),
                        (Staff) request.getAttribute(Staff.ATTRIBUTE),
                        "Nothing was changed",
                        "refused",
                        Map.of(
                                "rejection",
                                rejection,
                                "again",
                                "?confirm=true&" + Objects.toString(request.getQueryString(), "")));
    }

    private static ResponseEntity.BodyBuilder answering(HttpStatus status) {
        ResponseEntity.BodyBuilder answer = ResponseEntity.status(status);
        return status == HttpStatus.UNAUTHORIZED ? answer.header(HttpHeaders.WWW_AUTHENTICATE, "Bearer") : answer;
    }
}
