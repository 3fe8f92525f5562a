package org.ciconia.registry.party;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.fetch.ByteSource;
import org.ciconia.fetch.Spool;
import org.ciconia.identity.crypto.Crypto;
import org.springframework.stereotype.Component;
import org.springframework.web.context.annotation.RequestScope;

/** The large documents of the current request, which end with it. A definition holds a random handle in place of each. */
@Component
@RequestScope
public class Uploads implements AutoCloseable {
    private final Map<String, ByteSource> sources = new HashMap<>();
    private final List<Spool> spools = new ArrayList<>();

    /** Returns its handle. */
    public String add(ByteSource source) {
        String handle = "upload:" + Crypto.randomToken();
        sources.put(handle, source);
        return handle;
    }

    /** It has no limit of its own: the request's length bounds it, and the reader of the document reports one that is too large. */
    public Spool newSpool() {
        Spool spool = new Spool(Long.MAX_VALUE);
        spools.add(spool);
        return spool;
    }

    /** @param text a handle, or else the document itself as XML, JSON or base64 */
    public ByteSource source(String text) {
        ByteSource uploaded = sources.get(text);
        if (uploaded != null) {
            return uploaded;
        }
        try {
            ByteArrayOutputStream document = new ByteArrayOutputStream();
            new DocumentText(text, document).close();
            return ByteSource.of(document.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        for (Spool spool : spools) {
            spool.close();
        }
    }
}
