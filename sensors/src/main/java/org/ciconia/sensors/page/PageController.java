package org.ciconia.sensors.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import org.ciconia.sensors.access.PortalSettings;
import org.ciconia.sensors.access.Reader;
import org.ciconia.sensors.query.Sources;
import org.ciconia.sensors.readings.History;
import org.ciconia.sensors.settings.SensorSettings;
import org.ciconia.sensors.text.Problem;
import org.ciconia.sensors.text.Texts;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.dao.DataAccessException;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;

/** The pages for people. They all lie in one folder and link to each other relatively, so they work under any prefix. */
@Controller
record PageController(Sources sources, History history, SensorSettings settings, PortalSettings portal, Clock clock) {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(ContentType.Html);

    @GetMapping("/")
    ResponseEntity<String> charts(Reader reader, @RequestParam Map<String, String> query) {
        return page("charts", report(reader, query));
    }

    @GetMapping("/table")
    ResponseEntity<String> table(Reader reader, @RequestParam Map<String, String> query) {
        return page("tables", report(reader, query));
    }

    @GetMapping("/readings.csv")
    ResponseEntity<String> download(Reader reader, @RequestParam Map<String, String> query) {
        Csv csv = new Csv(report(reader, query));
        return ResponseEntity.ok()
                .contentType(new MediaType("text", "csv", UTF_8))
                .header(
                        HttpHeaders.CONTENT_DISPOSITION,
                        ContentDisposition.attachment()
                                .filename(csv.fileName())
                                .build()
                                .toString())
                .body(csv.text());
    }

    @GetMapping("/sensors.css")
    ResponseEntity<Resource> stylesheet(Reader admitted) {
        return ResponseEntity.ok()
                .contentType(new MediaType("text", "css", UTF_8))
                .body(new ClassPathResource("sensors.css"));
    }

    @GetMapping(path = "/{*path}", headers = Reader.IDENTITY_HEADER)
    @SuppressWarnings("DoNotCallSuggester")
    void unknown(Reader admitted, @PathVariable String path) {
        throw new Problem(HttpStatus.NOT_FOUND, "path-unknown", path);
    }

    @ExceptionHandler
    ResponseEntity<String> refuse(Problem problem, HttpServletRequest request) {
        Frame frame = new Frame(texts(Reader.admittedBy(request), request.getParameter("lang")), portal.issuer(), "");
        return render(problem.status(), "problem", frame, Map.of("frame", frame, "problem", problem));
    }

    @ExceptionHandler
    ResponseEntity<String> fail(DataAccessException failure, HttpServletRequest request) {
        return refuse(Problem.of(failure), request);
    }

    private Report report(Reader reader, Map<String, String> query) {
        Choice choice = Choice.of(query, sources, clock.instant().atZone(settings.timeZone()));
        return Report.of(choice, history, texts(Optional.of(reader), query.get("lang")));
    }

    private static Texts texts(Optional<Reader> reader, @Nullable String asked) {
        return Texts.in(reader.flatMap(Reader::language).orElse(asked));
    }

    private ResponseEntity<String> page(String template, Report report) {
        Frame frame = new Frame(report.texts(), portal.issuer(), report.choice().query());
        return render(HttpStatus.OK, template, frame, Map.of("frame", frame, "report", report));
    }

    private static ResponseEntity<String> render(
            HttpStatus status, String template, Frame frame, Map<String, Object> parameters) {
        StringOutput html = new StringOutput();
        TEMPLATES.render("sensors/" + template + ".jte", parameters, html);
        return ResponseEntity.status(status)
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .header("Content-Security-Policy", frame.contentSecurityPolicy())
                .header("Referrer-Policy", "strict-origin")
                .body(html.toString());
    }
}
