package org.ciconia.oidc.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.Resource;
import java.net.MalformedURLException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ciconia.fetch.Fetcher;

/** The keys that registered parties publish at a URL. A key that is not known yet has them fetched again, so a party can change its keys at will. */
public final class PublishedKeys {

    private static final int MOST_BYTES = 256 * 1024;
    private static final Duration KEPT = Duration.ofMinutes(5);

    /** Anyone can name an unknown key, so they are fetched at most twice in this time. */
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private final Fetcher fetcher;
    private final Map<URI, JWKSource<SecurityContext>> sources = new ConcurrentHashMap<>();

    public PublishedKeys(Fetcher fetcher) {
        this.fetcher = fetcher;
    }

    /** @param url must come from a registered party's metadata, and never from a message */
    public JWKSource<SecurityContext> at(URI url) {
        return sources.computeIfAbsent(url, this::source);
    }

    private JWKSource<SecurityContext> source(URI url) {
        try {
            return JWKSourceBuilder.<SecurityContext>create(
                            url.toURL(), same -> new Resource(new String(fetcher.get(url, MOST_BYTES), UTF_8), null))
                    .cache(KEPT.toMillis(), fetcher.network().patience().toMillis())
                    .refreshAheadCache(false)
                    .rateLimited(PAUSE.toMillis())
                    .build();
        } catch (MalformedURLException e) {
            throw new IllegalStateException(e);
        }
    }
}
