package org.ciconia.node.audit;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.ciconia.saml.crypto.Hmac;

/** An event at its place in one instance's chain. */
record Entry(
        String instance,
        long seq,
        Instant at,
        @JsonUnwrapped Event what,
        String mac) {
    static Entry after(Link previous, String instance, Instant at, Event what, Hmac key) {
        List<String> covered = new ArrayList<>(List.of(
                "record",
                previous.mac(),
                instance,
                String.valueOf(previous.seq() + 1),
                String.valueOf(at.toEpochMilli())));
        covered.addAll(what.fields());
        return new Entry(instance, previous.seq() + 1, at.truncatedTo(ChronoUnit.MILLIS), what, key.hex(covered));
    }

    boolean follows(Link previous, Hmac key) {
        return equals(after(previous, instance, at, what, key));
    }

    Link link() {
        return new Link(seq, mac);
    }
}
