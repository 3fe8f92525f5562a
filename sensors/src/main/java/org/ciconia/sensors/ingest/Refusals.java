package org.ciconia.sensors.ingest;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.access.Reader;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Closes the devices' and the operator's routes to the portal, and turns a mistake on them into an HTTP answer. */
@RestControllerAdvice(assignableTypes = {DeviceRoutes.class, OperatorRoutes.class})
@Order(Ordered.HIGHEST_PRECEDENCE)
final class Refusals {
    /** Runs before each route. The portal passes on any path for any citizen, and a token must not be all that is left. */
    @ModelAttribute
    void keepCitizensOut(HttpServletRequest request) {
        if (request.getHeader(Reader.IDENTITY_HEADER) != null) {
            throw new InvalidInput("forbidden", "This route cannot be used through the portal.");
        }
    }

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
