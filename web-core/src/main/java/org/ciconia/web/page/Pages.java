package org.ciconia.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.Content;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.LinkedHashMap;
import java.util.Map;
import org.ciconia.saml.binding.Outbound;
import org.ciconia.web.look.Languages;
import org.ciconia.web.settings.AttributeSettings;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.context.MessageSource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Turns pages and outgoing messages into HTTP answers. The templates escape every value for its place. */
@Component
public final class Pages {
    public static final MediaType HTML = new MediaType(MediaType.TEXT_HTML, UTF_8);

    private final TemplateEngine engine = TemplateEngine.createPrecompiled(ContentType.Html);
    private final MessageSource texts;
    private final ServerSettings server;
    private final Languages languages;
    private final AttributeSettings attributes;
    private final HttpServletRequest request;
    private final HttpServletResponse response;

    /** Spring's stand-ins for the request and the response always mean the current ones. */
    Pages(
            MessageSource texts,
            ServerSettings server,
            Languages languages,
            AttributeSettings attributes,
            HttpServletRequest request,
            HttpServletResponse response) {
        this.texts = texts;
        this.server = server;
        this.languages = languages;
        this.attributes = attributes;
        this.request = request;
        this.response = response;
    }

    public ResponseEntity<String> show(Page page) {
        return show(HttpStatus.OK, page);
    }

    public ResponseEntity<String> show(HttpStatus status, Page page) {
        View view = new View(texts, languages.of(request, response), server, languages.look(), attributes);
        Content body = out -> engine.render(page.name() + ".jte", Map.of("view", view, "page", page), out);
        StringOutput html = new StringOutput();
        engine.render("layout.jte", Map.of("view", view, "page", page, "body", body), html);
        return ResponseEntity.status(status).contentType(HTML).body(html.toString());
    }

    /** The citizen's choice of language goes with it. */
    public ResponseEntity<String> send(Outbound message) {
        if (message instanceof Outbound.Post post) {
            return post(post.url(), post.fields());
        }
        return redirect(((Outbound.Redirect) message).url()
                + languages
                        .chosen(request, response)
                        .map(code -> "&" + Languages.PARAMETER + "=" + code)
                        .orElse(""));
    }

    /** Has the browser post these fields, with the citizen's choice of language. */
    public ResponseEntity<String> post(String url, Map<String, String> fields) {
        Map<String, String> all = new LinkedHashMap<>(fields);
        languages.chosen(request, response).ifPresent(code -> all.put(Languages.PARAMETER, code));
        return show(new AutoPostPage(url, all));
    }

    /** Redirects to a path of this server. */
    public ResponseEntity<String> goTo(String path) {
        languages.chosen(request, response);
        return redirect(server.url() + path);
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
}
