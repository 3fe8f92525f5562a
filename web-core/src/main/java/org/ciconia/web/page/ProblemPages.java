package org.ciconia.web.page;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.login.Inputs;
import org.ciconia.web.settings.LimitSettings;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.multipart.MultipartException;

/** The one place where exceptions become pages. */
@Controller
@ControllerAdvice
class ProblemPages implements ErrorController {
    private final Pages pages;
    private final LimitSettings limits;

    private final WayBack wayBack;
    private final HttpServletRequest current;

    private final List<FailureListener> listeners;

    ProblemPages(
            Pages pages,
            LimitSettings limits,
            WayBack wayBack,
            HttpServletRequest current,
            List<FailureListener> listeners) {
        this.listeners = listeners;
        this.wayBack = wayBack;
        this.current = current;
        this.pages = pages;
        this.limits = limits;
    }

    @ExceptionHandler
    ResponseEntity<String> refused(Refusal refusal) {
        if (refusal.problem() == Problem.BUSY) {
            // Neither logged nor stored: this must cost next to nothing.
            ResponseEntity<String> page = show(HttpStatus.SERVICE_UNAVAILABLE, Failure.of(Problem.BUSY));
            return ResponseEntity.status(page.getStatusCode())
                    .headers(page.getHeaders())
                    .header(HttpHeaders.RETRY_AFTER, "10")
                    .body(page.getBody());
        }
        HttpStatus status = switch (refusal.problem()) {
            case MESSAGE_TOO_LARGE -> HttpStatus.CONTENT_TOO_LARGE;
            case PAGE_NOT_FOUND -> HttpStatus.NOT_FOUND;
            default -> HttpStatus.BAD_REQUEST;
        };
        return show(status, status == HttpStatus.NOT_FOUND ? Failures.record(refusal) : told(Failures.record(refusal)));
    }

    @ExceptionHandler
    ResponseEntity<String> failed(Throwable thrown) {
        if (thrown instanceof InvalidParameterException invalid) {
            return refused(
                    invalid.getErrorCode() == HttpStatus.CONTENT_TOO_LARGE.value()
                            ? new Refusal(
                                    Problem.MESSAGE_TOO_LARGE,
                                    "a form of at most " + limits.formBytes() + " bytes",
                                    "more")
                            : new Refusal(Problem.ENCODING_INVALID, "a few URL-encoded parameters", "others"));
        }
        if (thrown instanceof MultipartException) {
            return forStatus(HttpStatus.BAD_REQUEST.value());
        }
        if (thrown instanceof ErrorResponse error && error.getStatusCode().is4xxClientError()) {
            return forStatus(error.getStatusCode().value());
        }
        return show(
                HttpStatus.INTERNAL_SERVER_ERROR,
                thrown instanceof DataAccessException
                        ? Failures.recordFault(thrown)
                        : told(Failures.recordFault(thrown)));
    }

    /** The same page once more, as for another language. */
    @GetMapping(ProblemPage.PATH)
    ResponseEntity<String> again(HttpServletRequest request) {
        String reference = Inputs.field(request, "reference");
        return Problem.ofCode(Inputs.field(request, "code"))
                .filter(problem -> reference.matches(Failure.REFERENCE_PATTERN))
                .map(problem -> show(HttpStatus.OK, new Failure(problem, reference)))
                .orElseGet(() -> forStatus(HttpStatus.NOT_FOUND.value()));
    }

    /** What went wrong before any controller was reached. */
    @RequestMapping("/error")
    ResponseEntity<String> error(HttpServletRequest request) {
        if (request.getAttribute(RequestDispatcher.ERROR_EXCEPTION) instanceof Throwable thrown) {
            return failed(thrown);
        }
        return forStatus(
                request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer status ? status : 404);
    }

    private Failure told(Failure failure) {
        try {
            listeners.forEach(listener -> listener.failed(failure, current));
        } catch (DataAccessException e) {
            // The citizen gets their page all the same.
            Failures.recordFault(e);
        }
        return failure;
    }

    private ResponseEntity<String> forStatus(int code) {
        Problem problem =
                code == 404 ? Problem.PAGE_NOT_FOUND : code == 405 ? Problem.MESSAGE_MISSING : Problem.FORM_INVALID;
        return show(
                requireNonNullElse(HttpStatus.resolve(code), HttpStatus.BAD_REQUEST),
                code == 404
                        ? Failure.of(problem)
                        : told(Failures.record(new Refusal(
                                problem, "a request that a login's page makes", "one with status " + code))));
    }

    private ResponseEntity<String> show(HttpStatus status, Failure failure) {
        return pages.show(status, ProblemPage.of(failure, wayBack.from(current), wayBack));
    }
}
