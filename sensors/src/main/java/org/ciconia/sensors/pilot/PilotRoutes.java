package org.ciconia.sensors.pilot;

import jakarta.servlet.http.HttpServletRequest;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.ciconia.sensors.access.Reader;
import org.ciconia.sensors.device.Kind;
import org.ciconia.sensors.query.Source;
import org.ciconia.sensors.query.Sources;
import org.ciconia.sensors.query.TypedSpan;
import org.ciconia.sensors.readings.History;
import org.ciconia.sensors.readings.Interval;
import org.ciconia.sensors.readings.MoteReading;
import org.ciconia.sensors.readings.Span;
import org.ciconia.sensors.readings.Step;
import org.ciconia.sensors.settings.SensorSettings;
import org.ciconia.sensors.text.Decimals;
import org.ciconia.sensors.text.Problem;
import org.ciconia.sensors.text.Texts;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** The two routes of the GEN6 pilot, in its shapes. */
@RestController
record PilotRoutes(Sources sources, History history, SensorSettings settings) {
    private static final List<String> OF_STATION = List.of("mac", "interval", "date", "type", "zone");
    private static final List<String> OF_MOTE = List.of("mac", "interval", "date", "zone");

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("dd-MM-uuuu", Locale.ROOT);
    private static final DateTimeFormatter DATE_AND_TIME = DateTimeFormatter.ofPattern("dd-MM-uuuu HH:mm", Locale.ROOT);

    record StationAnswer(List<Map<String, BigDecimal>> data) {}

    /** The pilot's {@code success} is a string. */
    record MoteAnswer(String success, List<Map<String, MoteValues>> data) {}

    record MoteValues(
            @Nullable BigDecimal tem,
            @Nullable BigDecimal hum,
            @Nullable BigDecimal lum) {
        static MoteValues of(Step<MoteReading> step) {
            return new MoteValues(
                    rounded(step.read(MoteReading::temperature), 1),
                    rounded(step.read(MoteReading::humidity), 1),
                    rounded(step.read(MoteReading::light), 0));
        }

        private static @Nullable BigDecimal rounded(Optional<Double> value, int decimals) {
            return value.map(present -> Decimals.rounded(present, decimals)).orElse(null);
        }
    }

    record Failure(String success, String error, String message) {}

    @GetMapping("/ultimeter/data/{*path}")
    ResponseEntity<StationAnswer> station(Reader admitted, @PathVariable String path, HttpServletRequest request) {
        PathPairs pairs = PathPairs.of(path, request.getParameterMap(), OF_STATION);
        Span span = span(pairs);
        SeriesType type = pairs.optional("type").map(SeriesType::named).orElse(SeriesType.WS);
        Source station = sources.named(Kind.STATION, pairs.required("mac"));
        DateTimeFormatter key = span.interval() == Interval.DAY ? TIME : DATE;
        return answer(
                span,
                station,
                new StationAnswer(
                        type.entries(history.ofStation(station.mac(), span), step -> key.format(step.start()))));
    }

    @GetMapping("/data/receiver/{*path}")
    ResponseEntity<MoteAnswer> mote(Reader admitted, @PathVariable String path, HttpServletRequest request) {
        PathPairs pairs = PathPairs.of(path, request.getParameterMap(), OF_MOTE);
        Span span = span(pairs);
        Source mote = sources.named(Kind.MOTE, pairs.required("mac"));
        List<Map<String, MoteValues>> entries = history.ofMote(mote.mac(), span).stream()
                .filter(step -> step.value() != null)
                .map(step -> Map.of(DATE_AND_TIME.format(step.start()), MoteValues.of(step)))
                .toList();
        return answer(span, mote, new MoteAnswer("true", entries));
    }

    @GetMapping("/{*path}")
    @SuppressWarnings("DoNotCallSuggester")
    void unknown(Reader admitted, @PathVariable String path) {
        throw new Problem(HttpStatus.NOT_FOUND, "path-unknown", path);
    }

    @ExceptionHandler
    ResponseEntity<Failure> refuse(Problem problem) {
        return ResponseEntity.status(problem.status())
                .contentType(MediaType.APPLICATION_JSON)
                .body(new Failure("false", problem.code(), problem.describe(Texts.ENGLISH)));
    }

    @ExceptionHandler
    ResponseEntity<Failure> fail(DataAccessException failure) {
        return refuse(Problem.of(failure));
    }

    private Span span(PathPairs pairs) {
        ZoneId zone = pairs.optional("zone").map(PilotRoutes::utc).orElse(settings.timeZone());
        return TypedSpan.read(pairs.required("interval"), pairs.required("date"), zone);
    }

    private static ZoneId utc(String typed) {
        if (!typed.equalsIgnoreCase("UTC")) {
            throw Problem.badRequest("zone-unknown", typed);
        }
        return ZoneId.ofOffset("UTC", ZoneOffset.UTC);
    }

    /** The pilot's shapes have no room for these two facts. */
    private static <T> ResponseEntity<T> answer(Span span, Source source, T body) {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .header("Sensors-Time-Zone", span.zone().getId())
                .header("Sensors-Invented", String.valueOf(source.invented()))
                .body(body);
    }
}
