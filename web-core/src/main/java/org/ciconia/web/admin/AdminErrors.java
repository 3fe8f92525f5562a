package org.ciconia.web.admin;

import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.core.annotation.Order;
import org.springframework.core.Ordered;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.registry.Rejection;
import org.springframework.http.ResponseEntity;

import org.springframework.beans.TypeMismatchException;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.bind.ServletRequestBindingException;

/** Where an administrator's mistake becomes an answer. */
@ControllerAdvice(annotations = AdminRoutes.class)
@Order(Ordered.HIGHEST_PRECEDENCE)
record AdminErrors(ConsolePages pages) {

    @ExceptionHandler({Rejection.class, IllegalArgumentException.class, Refusal.class})
    ResponseEntity<String> rejected(RuntimeException thrown, HttpServletRequest request) {
        return pages.refusal(Rejection.of(thrown), request);
    }

    @ExceptionHandler({HttpMessageNotReadableException.class, TypeMismatchException.class, ServletRequestBindingException.class})
    ResponseEntity<String> unreadable(Exception thrown, HttpServletRequest request) {
        return pages.refusal(Rejection.invalid(Refusal.oneLine(thrown.getMessage())), request);
    }
}
