package org.ciconia.web.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.settings.ListenSettings;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.ServletRequestBindingException;
import org.springframework.web.multipart.MultipartException;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.json.JsonMapper;

/**
 * Turns every exception on the admin port into an answer: a page for a browser if the server has a console, and JSON otherwise.
 * It goes by the port, so a request that reaches no handler cannot fall through to the citizens' error page.
 */
@Component
public record AdminErrors(Optional<ErrorPage> page, JsonMapper json, ListenSettings listen)
        implements HandlerExceptionResolver, Ordered {
    public interface ErrorPage {
        ResponseEntity<String> of(AdminError error, HttpServletRequest request);
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public @Nullable ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception thrown) {
        if (request.getLocalPort() != listen.adminPort()) {
            return null;
        }
        try {
            if (!response.isCommitted()) {
                answer(thrown, request, response);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(AdminErrors.class).debug("The caller left before its error was sent", e);
        }
        return new ModelAndView();
    }

    void answer(Exception thrown, HttpServletRequest request, HttpServletResponse response) throws IOException {
        AdminError error = AdminError.of(inOurWords(thrown));
        if (error.status() == HttpStatus.UNAUTHORIZED) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        if (thrown instanceof ErrorResponse refused) {
            refused.getHeaders().forEach((name, values) -> response.setHeader(name, String.join(", ", values)));
        }
        boolean browser =
                Objects.toString(request.getHeader(HttpHeaders.ACCEPT), "").contains(MediaType.TEXT_HTML_VALUE);
        ResponseEntity<String> answer = page.isPresent() && browser
                ? page.get().of(error, request)
                : ResponseEntity.status(error.status())
                        .contentType(new MediaType(MediaType.APPLICATION_JSON, UTF_8))
                        .body(json.writeValueAsString(error));
        response.setStatus(answer.getStatusCode().value());
        answer.getHeaders().forEach((name, values) -> response.setHeader(name, values.get(0)));
        response.getOutputStream().write(Objects.toString(answer.getBody(), "").getBytes(UTF_8));
    }

    /** Spring and Tomcat have exceptions of their own for a caller's mistakes. */
    private static Exception inOurWords(Exception thrown) {
        if (thrown instanceof InvalidParameterException || thrown instanceof MultipartException) {
            return new InvalidInput(
                    "The form is malformed, or more than 8 MiB was pasted into it. A file may have 256 MiB.");
        }
        if (thrown instanceof TypeMismatchException mismatch) {
            return new InvalidInput("'" + Refusal.oneLine(mismatch.getValue()) + "' is no value for "
                    + mismatch.getPropertyName() + ".");
        }
        if (thrown instanceof HttpMessageNotReadableException || thrown instanceof ServletRequestBindingException) {
            return new InvalidInput(Refusal.oneLine(thrown.getMessage()));
        }
        if (!(thrown instanceof ErrorResponse refused)
                || !refused.getStatusCode().is4xxClientError()) {
            return thrown;
        }
        return switch (refused.getStatusCode().value()) {
            case 404 -> new InvalidInput("page-unknown", "The admin port has nothing at this address.");
            case 405 -> new InvalidInput("method-wrong", "This address does not take this kind of request.");
            default ->
                new InvalidInput(
                        "The request cannot be read: " + refused.getBody().getTitle() + ".");
        };
    }
}
