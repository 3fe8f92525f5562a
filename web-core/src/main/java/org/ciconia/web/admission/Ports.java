package org.ciconia.web.admission;

import java.util.concurrent.atomic.AtomicLong;
import org.ciconia.web.settings.LimitSettings;
import org.springframework.stereotype.Component;

/** The connections of the citizens' port and of the admin port, each over all its addresses. */
@Component
public final class Ports {
    private final AtomicLong dropped = new AtomicLong();
    private final Connections citizens;
    private final Connections staff =
            new Connections(new Capacity(Capacity.ADMIN_CONNECTIONS, 0), dropped::incrementAndGet);

    Ports(LimitSettings limits) {
        this.citizens = new Connections(
                Capacity.of(Runtime.getRuntime().maxMemory(), limits.formBytes()), dropped::incrementAndGet);
    }

    public Connections citizens() {
        return citizens;
    }

    public Connections staff() {
        return staff;
    }

    AtomicLong dropped() {
        return dropped;
    }
}
