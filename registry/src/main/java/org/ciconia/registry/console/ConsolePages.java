package org.ciconia.registry.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import gg.jte.Content;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.registry.signin.OidcSettings;
import org.ciconia.web.admin.AdminError;
import org.ciconia.web.admin.AdminErrors;
import org.ciconia.web.admin.AdminPort;
import org.ciconia.web.admin.Staff;
import org.ciconia.web.page.Pages;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.store.Tickets;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Renders the console. Its style is inline, since the admin port serves no file to someone who has not signed in. */
@Component
public final class ConsolePages implements AdminErrors.ErrorPage {
    static final String REFUSED = "/refused";
    private static final Pattern PARTY = Pattern.compile("^/parties/[a-z0-9-]+(?=/)");

    private final TemplateEngine engine = TemplateEngine.createPrecompiled(ContentType.Html);
    private final ServerSettings server;
    private final OidcSettings oidc;
    private final Tickets tickets;
    private final String style;

    /**
     * @param again where to post the form once more, with a confirmation
     * @param back the page that it came from
     */
    record RefusedForm(AdminError error, String again, String back) {}

    ConsolePages(ServerSettings server, OidcSettings oidc, Tickets tickets) throws IOException {
        this.server = server;
        this.oidc = oidc;
        this.tickets = tickets;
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

    /** A refused form is answered with a redirect, so that Back and reload work on the page that says why. */
    @Override
    public ResponseEntity<String> of(AdminError error, HttpServletRequest request) {
        boolean form = request.getMethod().equals("POST");
        String path = request.getRequestURI();
        String query = Objects.toString(request.getQueryString(), "");
        String back = PARTY.matcher(path)
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse("/");
        if (error.status() == HttpStatus.UNAUTHORIZED) {
            return toSignIn(error, request, form ? back : path + (query.isEmpty() ? "" : "?" + query));
        }
        Staff staff = request.getAttribute(Staff.ATTRIBUTE) instanceof Staff known ? known : Staff.NOBODY;
        RefusedForm refused = new RefusedForm(
                error, path + "?confirm=true&" + query, error.error().equals("party-unknown") ? "/" : back);
        if (form && !staff.formToken().isEmpty() && error.status().is4xxClientError()) {
            return Pages.redirect(REFUSED + "?id=" + tickets.issue(refused, Draft.LIFETIME));
        }
        return refusal(staff, form ? "Nothing was changed" : "This page cannot be shown", refused);
    }

    /** @param wanted the page that a session was needed for */
    private ResponseEntity<String> toSignIn(AdminError error, HttpServletRequest request, String wanted) {
        boolean failed = error.error().equals("sign-in-failed");
        if (request.getMethod().equals("POST")) {
            String next = failed ? Objects.toString(request.getParameter("next"), "/") : wanted;
            return Pages.redirect(
                    AdminPort.SIGN_IN + "?why=" + error.error() + "&next=" + URLEncoder.encode(next, UTF_8));
        }
        return failed ? signIn(error.status(), error.message(), "/") : signIn(error.status(), "", wanted);
    }

    /** @param next where to go afterwards */
    ResponseEntity<String> signIn(HttpStatus status, String problem, String next) {
        String link = oidc.issuer() == null
                ? ""
                : oidc.at(AdminPort.SIGN_IN_BY_OIDC) + "?next=" + URLEncoder.encode(next, UTF_8);
        return show(
                status,
                null,
                "Sign in to the console",
                "signin",
                Map.of("oidc", link, "problem", problem, "next", next));
    }

    ResponseEntity<String> refusal(Staff staff, String title, RefusedForm refused) {
        return show(
                refused.error().status(),
                staff,
                title,
                "refused",
                Map.of("error", refused.error(), "again", refused.again(), "back", refused.back()));
    }
}
