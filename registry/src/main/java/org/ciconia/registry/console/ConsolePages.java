package org.ciconia.registry.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import gg.jte.Content;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.registry.signin.OidcSettings;
import org.ciconia.web.admin.AdminError;
import org.ciconia.web.admin.AdminErrors;
import org.ciconia.web.admin.AdminPort;
import org.ciconia.web.admin.Staff;
import org.ciconia.web.page.Pages;
import org.ciconia.web.settings.ServerSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Renders the console. Its style is inline, since the admin port serves no file to someone who has not signed in. */
@Component
public final class ConsolePages implements AdminErrors.ErrorPage {
    private final TemplateEngine engine = TemplateEngine.createPrecompiled(ContentType.Html);
    private final ServerSettings server;
    private final OidcSettings oidc;
    private final String style;

    ConsolePages(ServerSettings server, OidcSettings oidc) throws IOException {
        this.server = server;
        this.oidc = oidc;
        this.style = new ClassPathResource("assets/ciconia.css").getContentAsString(UTF_8)
                + new ClassPathResource("assets/console.css").getContentAsString(UTF_8)
                + new ClassPathResource("assets/overview.css").getContentAsString(UTF_8);
    }

    /** @param staff absent before signing in */
    public ResponseEntity<String> show(
            HttpStatus status, @Nullable Staff staff, String title, String template, Map<String, Object> values) {
        Map<String, Object> all = new HashMap<>(values);
        all.put("staff", requireNonNullElse(staff, Staff.NOBODY));
        all.putAll(Map.of("title", title, "server", server.displayName(), "style", style));
        all.put("body", (Content) out -> engine.render("console/" + template + ".jte", all, out));
        StringOutput html = new StringOutput();
        engine.render("console/layout.jte", all, html);
        String styleHash = Base64.getEncoder().encodeToString(Crypto.sha256(style));
        String policy = "default-src 'none'; img-src data:; style-src 'sha256-" + styleHash
                + "'; base-uri 'none'; frame-ancestors 'none'";
        return ResponseEntity.status(status)
                .header("Content-Security-Policy", policy)
                .contentType(Pages.HTML)
                .body(html.toString());
    }

    @Override
    public ResponseEntity<String> of(AdminError error, HttpServletRequest request) {
        if (error.status() == HttpStatus.UNAUTHORIZED) {
            String link = oidc.issuer() == null ? "" : oidc.at(AdminPort.SIGN_IN_BY_OIDC);
            return show(error.status(), null, "Sign in to the console", "signin", Map.of("oidc", link, "error", error));
        }
        Staff staff = (Staff) request.getAttribute(Staff.ATTRIBUTE);
        String again = "?confirm=true&" + Objects.toString(request.getQueryString(), "");
        return show(error.status(), staff, "Nothing was changed", "refused", Map.of("error", error, "again", again));
    }
}
