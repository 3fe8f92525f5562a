package org.ciconia.sensors.ingest;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.http.Bearer;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads a request's token and body. The body is read only when asked for, which is after the sender is known. */
final class Bodies {
    private Bodies() {}

    /** Empty text if there is none. */
    static String bearer(HttpServletRequest request) {
        return Bearer.token(request.getHeader("Authorization")).orElse("");
    }

    static String mediaType(HttpServletRequest request) {
        return Objects.toString(request.getContentType(), "")
                .replaceFirst(";.*", "")
                .strip()
                .toLowerCase(Locale.ROOT);
    }

    static byte[] bytes(HttpServletRequest request, int most) throws IOException {
        if (request.getContentLengthLong() <= most) {
            byte[] body = request.getInputStream().readNBytes(most + 1);
            if (body.length <= most) {
                return body;
            }
        }
        throw new InvalidInput("too-large", "The body may have at most " + most + " bytes.");
    }

    static JsonNode json(HttpServletRequest request, int most) throws IOException {
        try {
            JsonNode body = JsonMapper.shared().readTree(bytes(request, most));
            InvalidInput.unless(body.isObject(), "The body must be a JSON object.");
            return body;
        } catch (JacksonException e) {
            throw new InvalidInput("The body is not well-formed JSON.", e);
        }
    }

    static <T> T as(Class<T> type, JsonNode json) {
        try {
            return JsonMapper.shared().treeToValue(json, type);
        } catch (JacksonException e) {
            if (e.getCause() instanceof InvalidInput mistake) {
                throw mistake;
            }
            String field = e.getPath().stream()
                    .map(JacksonException.Reference::getPropertyName)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("."));
            throw new InvalidInput("The field " + field + " is missing or of the wrong type.", e);
        }
    }
}
