package org.ciconia.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.Content;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.web.look.LookSettings;
import org.ciconia.web.settings.AttributeSettings;
import org.ciconia.web.settings.ServerSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.context.MessageSource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Turns pages and outgoing messages into HTTP answers. The templates escape every value for its place. */
@Component
public final class Pages {
    /** The parameter, and the cookie, by which a citizen chooses a language. */
    public static final String LANGUAGE = "lang";

    public static final MediaType HTML = new MediaType(MediaType.TEXT_HTML, UTF_8);

    private static final Set<HttpStatus> TRY_AGAIN = Set.of(
            HttpStatus.UNAUTHORIZED,
            HttpStatus.BAD_GATEWAY,
            HttpStatus.SERVICE_UNAVAILABLE,
            HttpStatus.GATEWAY_TIMEOUT);

    private final TemplateEngine engine = TemplateEngine.createPrecompiled(ContentType.Html);
    private final MessageSource texts;
    private final ServerSettings server;
    private final LookSettings look;
    private final AttributeSettings attributes;
    private final Browser browser;

    /** Spring's stand-ins for the request and the response always mean the current ones. */
    Pages(
            MessageSource texts,
            ServerSettings server,
            LookSettings look,
            AttributeSettings attributes,
            HttpServletRequest request,
            HttpServletResponse response) {
        this.texts = texts;
        this.server = server;
        this.look = look;
        this.attributes = attributes;
        this.browser = new Browser(server, request, response);
    }

    public ResponseEntity<String> show(Page page) {
        return show(HttpStatus.OK, page);
    }

    /**
     * A browser cannot go back to the answer to a POST, so it is sent to the page's own address. A page that asks it to try again
     * is an exception, because reloading that page must repeat the step.
     */
    public ResponseEntity<String> show(HttpStatus status, Page page) {
        boolean posted = browser.request().getMethod().equals("POST") && browser.isNavigating();
        return page.path()
                .filter(path -> posted && !TRY_AGAIN.contains(status))
                .map(this::goTo)
                .orElseGet(() -> ResponseEntity.status(status).contentType(HTML).body(render(page, browser)));
    }

    String render(Page page, Browser reader) {
        View view = new View(texts, language(reader), server, look, attributes);
        Content body = out -> Stream.concat(Stream.of(page), page.appendix().stream())
                .forEach(part -> engine.render(part.name() + ".jte", Map.of("view", view, "page", part), out));
        StringOutput html = new StringOutput();
        engine.render("layout.jte", Map.of("view", view, "page", page, "body", body), html);
        return html.toString();
    }

    /** Has the browser carry a message to the next party, together with the citizen's choice of language. */
    public ResponseEntity<String> send(Outbound message) {
        return send(message, null);
    }

    /** @param path shows the same page by a GET, for a browser that will stay on it because it runs no scripts */
    public ResponseEntity<String> send(Outbound message, @Nullable String path) {
        String parameter = message.languageParameter();
        Optional<String> language = chosenLanguage(browser).filter(code -> parameter != null);
        if (message.fields().isEmpty()) {
            return redirect(message.url()
                    + language.map(code -> "&" + parameter + "=" + code).orElse(""));
        }
        Map<String, String> all = new LinkedHashMap<>(message.fields());
        language.ifPresent(code -> all.put(String.valueOf(parameter), code));
        return show(new AutoPostPage(message.url(), all, Optional.ofNullable(path)));
    }

    /** Takes the first of these language tags that the pages come in, as if the citizen had chosen it. */
    public void prefer(List<String> tags) {
        tags.stream()
                .map(tag -> Locale.forLanguageTag(tag).getLanguage())
                .filter(look.languages()::contains)
                .findFirst()
                .ifPresent(code -> browser.request().setAttribute(LANGUAGE, code));
    }

    /** Redirects to a path of this server. */
    public ResponseEntity<String> goTo(String path) {
        chosenLanguage(browser);
        return redirect(server.url() + path);
    }

    /** Passes a citizen who wants to start again on to the party that sent them. */
    public ResponseEntity<String> backTo(String url) {
        return redirect(new View(texts, language(browser), server, look, attributes).keepingLanguage(url));
    }

    public static ResponseEntity<byte[]> metadata(byte[] xml) {
        return ResponseEntity.ok()
                .header(HttpHeaders.CONTENT_TYPE, "application/samlmetadata+xml")
                .body(xml);
    }

    public static ResponseEntity<String> redirect(String url) {
        return ResponseEntity.status(HttpStatus.SEE_OTHER)
                .header(HttpHeaders.LOCATION, url)
                .build();
    }

    /** The one that the citizen chose, here or on an earlier hop. A choice that arrives with this request is remembered. */
    private Optional<String> chosenLanguage(Browser reader) {
        Optional<String> arriving = Optional.ofNullable(
                        (String) reader.request().getAttribute(LANGUAGE))
                .or(() -> reader.hint(LANGUAGE))
                .filter(look.languages()::contains);
        arriving.ifPresent(code -> reader.setCrossSiteCookie(LANGUAGE, code));
        return arriving.or(() -> reader.cookie(LANGUAGE).filter(look.languages()::contains));
    }

    public Locale language(Browser reader) {
        HttpServletRequest request = reader.request();
        // Without the header, the servlet API answers with this machine's language.
        List<Locale> preferred = request.getHeader(HttpHeaders.ACCEPT_LANGUAGE) == null
                ? List.of()
                : Collections.list(request.getLocales());
        return Locale.forLanguageTag(chosenLanguage(reader)
                .or(() -> preferred.stream()
                        .map(Locale::getLanguage)
                        .filter(look.languages()::contains)
                        .findFirst())
                .orElse(look.languages().get(0)));
    }

    /** Hands a message to the next party: by itself with JavaScript, by a button without. */
    public record AutoPostPage(String url, Map<String, String> fields, Optional<String> withoutScripts)
            implements Page {

        @Override
        public String name() {
            return "post";
        }
    }
}
