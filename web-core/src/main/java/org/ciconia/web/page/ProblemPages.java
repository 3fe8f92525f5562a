package org.ciconia.web.page;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.health.DatabaseWatch;
import org.ciconia.web.login.Inputs;
import org.ciconia.web.settings.LimitSettings;
import org.springframework.boot.webmvc.error.ErrorController;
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

    private final RefusalLog log;
    private final DatabaseWatch database;

    ProblemPages(
            Pages pages,
            LimitSettings limits,
            WayBack wayBack,
            HttpServletRequest current,
            RefusalLog log,
            DatabaseWatch database) {
        this.log = log;
        this.database = database;
        this.wayBack = wayBack;
        this.current = current;
        this.pages = pages;
        this.limits = limits;
    }

    @ExceptionHandler
    ResponseEntity<String> refused(Refusal refusal) {
        HttpStatus status = switch (refusal.problem()) {
            case BUSY, UNAVAILABLE -> HttpStatus.SERVICE_UNAVAILABLE;
            case MESSAGE_TOO_LARGE -> HttpStatus.CONTENT_TOO_LARGE;
            case PAGE_NOT_FOUND -> HttpStatus.NOT_FOUND;
            default -> HttpStatus.BAD_REQUEST;
        };
        return show(status, log.record(refusal, null, current));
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
        if (DatabaseWatch.isOutage(thrown)) {
            database.failed(thrown);
            return refused(new Refusal(Problem.UNAVAILABLE, "a database that takes writes", null));
        }
        if (thrown instanceof org.apache.catalina.connector.ClientAbortException
                || thrown instanceof org.springframework.web.context.request.async.AsyncRequestNotUsableException) {
            // The browser has gone, so there is nobody to tell.
            return ResponseEntity.badRequest().build();
        }
        return show(
                HttpStatus.INTERNAL_SERVER_ERROR,
                log.record(
                        new Refusal(
                                Problem.INTERNAL_ERROR,
                                "no fault in Ciconia",
                                thrown.getClass().getName()),
                        thrown,
                        current));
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
        if (request.getAttribute(Refusal.class.getName()) instanceof Refusal turnedAway) {
            return refused(turnedAway);
        }
        if (request.getAttribute(RequestDispatcher.ERROR_EXCEPTION) instanceof Throwable thrown) {
            return failed(thrown);
        }
        return forStatus(
                request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer status ? status : 404);
    }

    private ResponseEntity<String> forStatus(int code) {
        Problem problem =
                code == 404 ? Problem.PAGE_NOT_FOUND : code == 405 ? Problem.MESSAGE_MISSING : Problem.FORM_INVALID;
        return show(
                requireNonNullElse(HttpStatus.resolve(code), HttpStatus.BAD_REQUEST),
                log.record(
                        new Refusal(problem, "a request that a login's page makes", "one with status " + code),
                        null,
                        current));
    }

    private ResponseEntity<String> show(HttpStatus status, Failure failure) {
        ResponseEntity<String> page = pages.show(status, ProblemPage.of(failure, wayBack.from(current), wayBack));
        return status == HttpStatus.SERVICE_UNAVAILABLE
                ? ResponseEntity.status(status)
                        .headers(page.getHeaders())
                        .header(HttpHeaders.RETRY_AFTER, "10")
                        .body(page.getBody())
                : page;
    }
}
