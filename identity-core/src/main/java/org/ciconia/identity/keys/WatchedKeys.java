package org.ciconia.identity.keys;

import java.time.Duration;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.Keys;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The keys in a folder, at most a second behind it. While the folder is unusable, the last good keys stay. */
public final class WatchedKeys implements Keys {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedKeys.class);
    private static final long INTERVAL_NANOS = Duration.ofSeconds(1).toNanos();

    private final KeyFolder folder;
    private volatile KeyRing ring;
    private volatile long lookedAt = System.nanoTime();
    private String stages;

    public WatchedKeys(KeyFolder folder) {
        this.folder = folder;
        this.stages = folder.stagesText();
        this.ring = folder.ring();
    }

    public KeyFolder folder() {
        return folder;
    }

    @Override
    public KeyRing current() {
        if (System.nanoTime() - lookedAt > INTERVAL_NANOS) {
            look();
        }
        return ring;
    }

    private synchronized void look() {
        try {
            String now = folder.stagesText();
            if (!now.equals(stages)) {
                ring = folder.ring();
                stages = now;
                LOG.info(
                        "The keys are now {}",
                        folder.list().stream()
                                .map(key -> key.name() + " " + key.stage().key())
                                .toList());
            }
        } catch (IllegalArgumentException e) {
            LOG.error("The keys stay as they were. {}", e.getMessage());
        }
        lookedAt = System.nanoTime();
    }
}
