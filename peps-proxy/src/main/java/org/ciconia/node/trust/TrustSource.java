package org.ciconia.node.trust;

import java.io.IOException;
import java.math.BigInteger;
import java.net.URI;
import java.time.Instant;
import java.util.Comparator;
import java.util.function.Function;

/**
 * A place that publishes one signed, dated document again and again.
 *
 * @param key names its stored copy
 * @param reader checks the signature, and throws if the document is of no use
 */
record TrustSource<T>(URI url, String key, Fetch fetch, Function<byte[], Edition<T>> reader) {
    interface Fetch {
        byte[] bytes() throws IOException;
    }

    record Edition<T>(T content, Instant issued, BigInteger number, Instant ends) {
        static final Comparator<Edition<?>> BY_AGE =
                Comparator.<Edition<?>, Instant>comparing(Edition::issued).thenComparing(Edition::number);
    }
}
