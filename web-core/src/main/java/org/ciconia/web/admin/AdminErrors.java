package org.ciconia.web.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Objects;
import java.util.Optional;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.springframework.beans.TypeMismatchException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.transaction.TransactionException;
import org.springframework.web.bind.ServletRequestBindingException;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import tools.jackson.databind.json.JsonMapper;

/** Turns exceptions on the admin port into answers: a page for a browser if the server has a console, and JSON otherwise. */
@ControllerAdvice(annotations = AdminRoutes.class)
@Order(Ordered.HIGHEST_PRECEDENCE)
public record AdminErrors(Optional<ErrorPage> page, JsonMapper json) {
    public interface ErrorPage {
        ResponseEntity<String> of(AdminError error, HttpServletRequest request);
    }

    @ExceptionHandler({
        HttpMessageNotReadableException.class,
        TypeMismatchException.class,
        ServletRequestBindingException.class
    })
    ResponseEntity<String> unreadable(Exception thrown, HttpServletRequest request, HttpServletResponse response) {
        return failed(new InvalidInput(Refusal.oneLine(thrown.getMessage())), request, response);
    }

    @ExceptionHandler({
        IllegalArgumentException.class,
        Refusal.class,
        DataAccessException.class,
        TransactionException.class
    })
    ResponseEntity<String> failed(Exception thrown, HttpServletRequest request, HttpServletResponse response) {
        AdminError error = AdminError.of(thrown);
        if (error.status() == HttpStatus.UNAUTHORIZED) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        if (page.isPresent()
                && Objects.toString(request.getHeader(HttpHeaders.ACCEPT), "").contains(MediaType.TEXT_HTML_VALUE)) {
            return page.get().of(error, request);
        }
        return ResponseEntity.status(error.status())
                .contentType(new MediaType(MediaType.APPLICATION_JSON, UTF_8))
                .body(json.writeValueAsString(error));
    }
}
