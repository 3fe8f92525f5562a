package org.ciconia.web.registry;

import java.time.Clock;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Fetches again the metadata that came from a URL. */
@Component
record Refresher(PartyStore store, Registrar registrar, FetchSettings settings, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(Refresher.class);

    @Scheduled(initialDelay = 2, fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void refreshWhatIsDue() {
        for (String name : store.dueForFetching()) {
            store.planFetch(name, settings.nextAfterFailure(clock.instant()));
            try {
                registrar.refresh(name, Author.unattended("node"));
            } catch (Rejection | IllegalArgumentException e) {
                LOG.warn(
                        "The party {} keeps its last good metadata. {}",
                        name,
                        Rejection.of(e).inOneLine());
            }
        }
    }
}
