package org.ciconia.sensors.ingest;

import java.util.Map;
import org.ciconia.identity.problem.InvalidInput;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Turns a device's or an operator's mistake into an HTTP answer. */
@RestControllerAdvice(assignableTypes = {DeviceRoutes.class, OperatorRoutes.class})
@Order(Ordered.HIGHEST_PRECEDENCE)
final class Refusals {
    @ExceptionHandler
    ResponseEntity<Map<String, String>> refused(InvalidInput mistake) {
        int status = switch (mistake.code()) {
            case "unauthorized" -> 401;
            case "forbidden" -> 403;
            case "device-unknown" -> 404;
            case "device-exists", InvalidInput.CONFIRMATION_NEEDED -> 409;
            case "too-large" -> 413;
            case "media-type" -> 415;
            default -> 400;
        };
        ResponseEntity.BodyBuilder answer = ResponseEntity.status(status).contentType(MediaType.APPLICATION_JSON);
        if (status == 401) {
            answer.header("WWW-Authenticate", "Bearer");
        }
        return answer.body(Map.of("error", mistake.code(), "message", String.valueOf(mistake.getMessage())));
    }
}
