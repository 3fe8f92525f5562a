package org.ciconia.web.health;

import java.util.Optional;

/** One reason for which an instance may be unable to sign citizens in. */
public interface ReadinessCheck {
    /** One word for the operator; empty while all is well. It answers at once, from what is already known. */
    Optional<String> whyNotReady();
}
