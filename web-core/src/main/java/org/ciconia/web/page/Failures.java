package org.ciconia.web.page;

import jakarta.servlet.http.HttpServletRequest;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.admission.Client;
import org.ciconia.web.health.DatabaseWatch;
import org.ciconia.web.settings.LimitSettings;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Names what has gone wrong with a request and puts it on record, whether a page or a protocol's error will tell of it. */
@Component
public final class Failures {

    private final LimitSettings limits;
    private final RefusalLog log;
    private final DatabaseWatch database;

    Failures(LimitSettings limits, RefusalLog log, DatabaseWatch database) {
        this.limits = limits;
        this.log = log;
        this.database = database;
    }

    public Refusal refusalOf(Throwable thrown) {
        Refusal refusal = Refusal.of(thrown);
        Throwable cause = refusal.getCause();
        if (cause instanceof InvalidParameterException invalid) {
            return invalid.getErrorCode() == HttpStatus.CONTENT_TOO_LARGE.value()
                    ? new Refusal(
                            ErrorCode.MESSAGE_TOO_LARGE, "a form of at most " + limits.formBytes() + " bytes", "more")
                    : new Refusal(ErrorCode.ENCODING_INVALID, "a few URL-encoded parameters", "others");
        }
        if (cause != null && DatabaseWatch.isOutage(cause)) {
            database.failed(cause);
            return new Refusal(ErrorCode.UNAVAILABLE, "a database that takes writes", null);
        }
        return refusal;
    }

    /** Returns the refusal whose reference is to be shown. */
    public Refusal record(Refusal refusal, HttpServletRequest request) {
        return log.record(refusal, Client.of(request));
    }
}
