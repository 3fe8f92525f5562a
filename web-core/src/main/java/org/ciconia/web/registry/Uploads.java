package org.ciconia.web.registry;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.ciconia.fetch.ByteSource;
import org.ciconia.fetch.Spool;
import org.ciconia.identity.crypto.Crypto;
import org.springframework.stereotype.Component;

/** The large documents of the requests under way. A definition holds a random handle in place of each. */
@Component
public final class Uploads {
    private final Map<String, ByteSource> sources = new ConcurrentHashMap<>();

    public Batch batch() {
        return new Batch();
    }

    Optional<ByteSource> find(String handle) {
        return Optional.ofNullable(sources.get(handle));
    }

    /** Those of one request, which end with it. */
    public final class Batch implements AutoCloseable {
        private final List<String> handles = new ArrayList<>();
        private final List<Spool> spools = new ArrayList<>();

        private Batch() {}

        /** Returns its handle. */
        public String add(ByteSource source) {
            String handle = "upload:" + Crypto.randomToken();
            handles.add(handle);
            sources.put(handle, source);
            return handle;
        }

        /** The length of the request bounds it, and the reader of the document names the limit. */
        public Spool newSpool() {
            Spool spool = new Spool(Long.MAX_VALUE);
            spools.add(spool);
            return spool;
        }

        @Override
        public void close() throws IOException {
            handles.forEach(sources::remove);
            for (Spool spool : spools) {
                spool.close();
            }
        }
    }
}
