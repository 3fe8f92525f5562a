package org.ciconia.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import jakarta.annotation.PreDestroy;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.admission.Client;
import org.ciconia.web.health.DatabaseWatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Puts on record what ends on an error page. Anyone can cause that, so the detail of one minute is bounded. Past the bound,
 * refusals with the same code share one reference and are counted, so every reference that was shown can still be found.
 */
@Component
final class RefusalLog {
    private static final Logger LOG = LoggerFactory.getLogger(RefusalLog.class);

    /** Until this much has been written in a minute, nobody is limited. */
    private static final int ROOM_BYTES = 300_000;

    /** After that, a client's first few refusals are still written in full, up to this much in all. */
    private static final int MOST_BYTES = 500_000;

    private static final int FEW = 5;
    private static final int RECORD_BYTES = 1000;
    private static final int STACK_TRACE_BYTES = 20_000;

    /** These refusals say nothing about a particular request, so they are only counted. */
    private static final Set<ErrorCode> COUNTED =
            EnumSet.of(ErrorCode.BUSY, ErrorCode.UNAVAILABLE, ErrorCode.PAGE_NOT_FOUND);

    private final List<RefusalListener> listeners;
    private final DatabaseWatch database;
    private final PrometheusMeterRegistry metrics;
    private final Map<Client, Integer> detailed = new HashMap<>();
    private final Map<ErrorCode, Shared> shared = new EnumMap<>(ErrorCode.class);
    private int written;

    private record Shared(Refusal failure, long count) {}

    RefusalLog(List<RefusalListener> listeners, DatabaseWatch database, PrometheusMeterRegistry metrics) {
        this.listeners = listeners;
        this.database = database;
        this.metrics = metrics;
    }

    /** Returns the refusal whose reference the citizen is to be shown. */
    Refusal record(Refusal refusal, Client client) {
        metrics.counter("ciconia.refusals", "code", refusal.error().code()).increment();
        int size = RECORD_BYTES
                + 2 * refusal.sentence().getBytes(UTF_8).length
                + (refusal.getCause() == null ? 0 : STACK_TRACE_BYTES);
        if (!COUNTED.contains(refusal.error()) && hasRoom(client, size)) {
            return write(refusal);
        }
        Shared group = share(refusal);
        return group.count() == 1 ? write(group.failure()) : group.failure();
    }

    /** While the database is down the counts wait, so that its references too can be found afterwards. */
    @PreDestroy
    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    void endMinute() {
        for (Shared group : reset(database.isUp())) {
            if (group.count() > 1 || group.failure().error() == ErrorCode.UNAVAILABLE) {
                LOG.warn(
                        "{} {}: {} requests were given this reference",
                        group.failure().reference(),
                        group.failure().error().code(),
                        group.count());
                tell(listener -> listener.repeated(group.failure(), group.count()));
            }
        }
    }

    private synchronized List<Shared> reset(boolean groupsToo) {
        written = 0;
        detailed.clear();
        List<Shared> ended = groupsToo ? List.copyOf(shared.values()) : List.of();
        ended.forEach(group -> shared.remove(group.failure().error()));
        return ended;
    }

    private synchronized boolean hasRoom(Client client, int size) {
        if (written + size > (detailed.getOrDefault(client, 0) < FEW ? MOST_BYTES : ROOM_BYTES)) {
            return false;
        }
        written += size;
        detailed.merge(client, 1, Integer::sum);
        return true;
    }

    private synchronized Shared share(Refusal refusal) {
        return shared.compute(
                refusal.error(),
                (error, before) -> before == null
                        ? new Shared(
                                refusal.withActual(
                                        refusal.actual() + " (the first of the requests that share this reference)"),
                                1)
                        : new Shared(before.failure(), before.count() + 1));
    }

    private Refusal write(Refusal refusal) {
        LOG.atLevel(refusal.getCause() == null ? org.slf4j.event.Level.WARN : org.slf4j.event.Level.ERROR)
                .setCause(refusal.getCause())
                .log("{}", refusal.logLine());
        tell(listener -> listener.refused(refusal));
        return refusal;
    }

    private void tell(Consumer<RefusalListener> news) {
        try {
            if (database.isUp()) {
                listeners.forEach(news);
            }
        } catch (RuntimeException e) {
            // The citizen gets the error page even if it could not be put on record.
            LOG.error(
                    "That refusal is not in the audit trail: {}",
                    Refusal.oneLine(org.springframework.core.NestedExceptionUtils.getMostSpecificCause(e)));
        }
    }
}
