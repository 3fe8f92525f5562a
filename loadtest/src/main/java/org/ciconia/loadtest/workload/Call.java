package org.ciconia.loadtest.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One HTTP request: a GET, or a POST of the form's fields. */
public record Call(URI url, @Nullable List<Map.Entry<String, String>> form) {
    private static final Pattern PATH_PARAMETER = Pattern.compile(";[^/]*");

    static String encoded(List<Map.Entry<String, String>> fields) {
        return fields.stream()
                .map(pair -> URLEncoder.encode(pair.getKey(), UTF_8) + "=" + URLEncoder.encode(pair.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    Optional<String> field(String name) {
        return Stream.ofNullable(form)
                .flatMap(List::stream)
                .filter(field -> field.getKey().equals(name))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Without the query and path parameters, which may hold a whole message or a session's id. */
    public String request() {
        return (form == null ? "GET " : "POST ")
                + (url.getRawPath().isEmpty()
                        ? "/"
                        : PATH_PARAMETER.matcher(url.getRawPath()).replaceAll(""));
    }
}
