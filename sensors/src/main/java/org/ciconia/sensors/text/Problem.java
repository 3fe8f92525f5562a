package org.ciconia.sensors.text;

import java.util.List;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;

/** Why a reader gets no answer. Its code is stable for programs, and is the key of its text in each language. */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST_QUOTE = 60;

    private final HttpStatus status;
    private final String code;
    private final transient List<String> details;

    public Problem(HttpStatus status, String code, String... details) {
        super(code, null, false, false);
        this.status = status;
        this.code = code;
        this.details = Stream.of(details).map(Problem::shortened).toList();
    }

    public static Problem badRequest(String code, String... details) {
        return new Problem(HttpStatus.BAD_REQUEST, code, details);
    }

    public static Problem of(DataAccessException failure) {
        LoggerFactory.getLogger(Problem.class).warn("The database did not answer a reader: {}", failure.toString());
        return new Problem(HttpStatus.SERVICE_UNAVAILABLE, "database-unavailable");
    }

    public HttpStatus status() {
        return status;
    }

    public String code() {
        return code;
    }

    public String describe(Texts texts) {
        return texts.get("problem." + code, details.toArray());
    }

    private static String shortened(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_QUOTE
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "…";
    }
}
