package org.ciconia.web.admin;

import jakarta.servlet.http.HttpServletRequest;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.health.DatabaseWatch;
import org.ciconia.web.registry.Rejection;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.bind.ServletRequestBindingException;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;

/** Where an administrator's mistake becomes an answer. */
@ControllerAdvice(annotations = AdminRoutes.class)
@Order(Ordered.HIGHEST_PRECEDENCE)
record AdminErrors(ConsolePages pages) {

    @ExceptionHandler({Rejection.class, IllegalArgumentException.class, Refusal.class})
    ResponseEntity<String> rejected(RuntimeException thrown, HttpServletRequest request) {
        return pages.refusal(Rejection.of(thrown), request);
    }

    @ExceptionHandler({
        HttpMessageNotReadableException.class,
        TypeMismatchException.class,
        ServletRequestBindingException.class
    })
    ResponseEntity<String> unreadable(Exception thrown, HttpServletRequest request) {
        return pages.refusal(Rejection.invalid(Refusal.oneLine(thrown.getMessage())), request);
    }

    @ExceptionHandler({DataAccessException.class, org.springframework.transaction.TransactionException.class})
    ResponseEntity<String> failed(RuntimeException thrown, HttpServletRequest request) {
        return pages.refusal(ofFault(thrown), request);
    }

    static Rejection ofFault(RuntimeException thrown) {
        if (DatabaseWatch.isOutage(thrown)) {
            return new Rejection(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    ErrorCode.UNAVAILABLE.code(),
                    "The database cannot be used just now. The server's log says why.");
        }
        LoggerFactory.getLogger(AdminErrors.class).error("An administrator's request failed", thrown);
        return new Rejection(
                HttpStatus.INTERNAL_SERVER_ERROR,
                ErrorCode.INTERNAL_ERROR.code(),
                "Something went wrong in the server. Its log has the cause.");
    }
}
