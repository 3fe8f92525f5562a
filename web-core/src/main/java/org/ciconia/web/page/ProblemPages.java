package org.ciconia.web.page;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.apache.catalina.connector.ClientAbortException;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.settings.ServerSettings;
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
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.multipart.MultipartException;

/** The one place where exceptions become pages. */
@Controller
@ControllerAdvice
record ProblemPages(Pages pages, ServerSettings server, WayBack wayBack, Failures failures) implements ErrorController {
    @ExceptionHandler
    ResponseEntity<String> failed(Throwable thrown, HttpServletRequest request, HttpServletResponse response) {
        Browser browser = new Browser(server, request, response);
        Refusal refusal = failures.refusalOf(thrown);
        Throwable cause = refusal.getCause();
        if (cause instanceof MultipartException) {
            return forStatus(HttpStatus.BAD_REQUEST.value(), browser);
        } else if (cause instanceof ErrorResponse error && error.getStatusCode().is4xxClientError()) {
            return forStatus(error.getStatusCode().value(), browser);

        } else if (cause instanceof ClientAbortException || cause instanceof AsyncRequestNotUsableException) {
            // The browser has gone, so there is nobody to tell.
            return ResponseEntity.badRequest().build();
        }
        return record(statusOf(refusal.error()), refusal, browser);
    }

    /** The page's own address, for Back, a reload and another language. */
    @GetMapping(ProblemPage.PATH)
    ResponseEntity<String> again(Browser browser) {
        String reference = browser.field("reference");
        Level held = Level.ofKey(browser.field(ProblemPage.HELD)).orElse(null);
        return ErrorCode.ofCode(browser.field("code"))
                .filter(error -> reference.matches(Refusal.REFERENCE_PATTERN))
                .map(error ->
                        pages.show(ProblemPage.of(error, reference, wayBack.from(browser), held, wayBack, browser)))
                .orElseGet(() -> forStatus(HttpStatus.NOT_FOUND.value(), browser));
    }

    /** Tomcat sends here whatever went wrong before a controller was reached. */
    @RequestMapping("/error")
    ResponseEntity<String> error(Browser browser) {
        HttpServletRequest request = browser.request();
        Object turnedAway = request.getAttribute(Refusal.class.getName());
        if ((turnedAway == null ? request.getAttribute(RequestDispatcher.ERROR_EXCEPTION) : turnedAway)
                instanceof Throwable thrown) {
            return failed(thrown, request, browser.response());
        }
        return forStatus(
                request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer status ? status : 404,
                browser);
    }

    private static HttpStatus statusOf(ErrorCode error) {
        return switch (error) {
            case BUSY, UNAVAILABLE -> HttpStatus.SERVICE_UNAVAILABLE;
            case SERVICE_DOWN -> HttpStatus.BAD_GATEWAY;
            case SERVICE_SLOW -> HttpStatus.GATEWAY_TIMEOUT;
            case SESSION_ENDED -> HttpStatus.UNAUTHORIZED;
            case ORIGIN_WRONG -> HttpStatus.FORBIDDEN;
            case MESSAGE_TOO_LARGE -> HttpStatus.CONTENT_TOO_LARGE;
            case PAGE_NOT_FOUND -> HttpStatus.NOT_FOUND;
            case INTERNAL_ERROR -> HttpStatus.INTERNAL_SERVER_ERROR;
            default -> HttpStatus.BAD_REQUEST;
        };
    }

    private ResponseEntity<String> forStatus(int code, Browser browser) {
        ErrorCode error = code == 404
                ? ErrorCode.PAGE_NOT_FOUND
                : code == 405 ? ErrorCode.MESSAGE_MISSING : ErrorCode.FORM_INVALID;
        return record(
                requireNonNullElse(HttpStatus.resolve(code), HttpStatus.BAD_REQUEST),
                new Refusal(error, "a request that a login's page makes", "one with status " + code),
                browser);
    }

    private ResponseEntity<String> record(HttpStatus status, Refusal refusal, Browser browser) {
        Refusal shown = failures.record(refusal, browser.request());
        if (status == HttpStatus.SERVICE_UNAVAILABLE) {
            browser.response().setHeader(HttpHeaders.RETRY_AFTER, "10");
        }
        return pages.show(
                status,
                ProblemPage.of(shown.error(), shown.reference(), wayBack.from(browser), null, wayBack, browser));
    }
}
