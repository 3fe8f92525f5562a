package org.ciconia.fetch;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.Refusal;

/** Fetches documents, within bounds of time, size, redirects and addresses. */
public record Fetcher(Network network) {
    private static final int MOST_REDIRECTS = 3;

    /** Fetches a document that is small enough to hold in memory. */
    public byte[] get(URI url, int mostBytes) throws IOException {
        return small(url, HttpGet::new, mostBytes);
    }

    public byte[] post(URI url, String type, byte[] body, int mostBytes) throws IOException {
        return small(
                url,
                target -> {
                    HttpPost request = new HttpPost(target);
                    request.setEntity(new ByteArrayEntity(body, ContentType.create(type)));
                    return request;
                },
                mostBytes);
    }

    /**
     * For a document of any size.
     *
     * @throws IOException with a sentence for the operator
     */
    public void download(String url, Spool into) throws IOException {
        try {
            download(webUrl(url), HttpGet::new, into);
        } catch (IOException e) {
            throw new IOException("Cannot fetch " + url + ": " + e.getMessage() + ".", e);
        }
    }

    private byte[] small(URI url, Function<URI, HttpUriRequestBase> requests, int mostBytes) throws IOException {
        try (Spool spool = new Spool(mostBytes)) {
            download(url, requests, spool);
            return spool.source().open().readAllBytes();
        }
    }

    private void download(URI url, Function<URI, HttpUriRequestBase> requests, Spool into) throws IOException {
        // Closing the client ends whatever it is still waiting for.
        CloseableHttpClient client = network.client(network::allowedAddressesOf);
        FutureTask<Long> fetching = new FutureTask<>(() -> follow(client, url, requests, into));
        Thread thread = new Thread(fetching, "fetch");
        thread.setDaemon(true);
        thread.start();
        try {
            await(fetching, into);
        } catch (TimeoutException e) {
            throw new IOException("it took over " + patienceWith(into).toSeconds() + " s", e);
        } catch (ExecutionException e) {
            throw new IOException(
                    Refusal.oneLine(Objects.requireNonNullElse(e.getCause(), e).getMessage()), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("it was interrupted", e);
        } finally {
            client.close(CloseMode.IMMEDIATE);
        }
    }

    private void await(FutureTask<Long> fetching, Spool arrived)
            throws InterruptedException, ExecutionException, TimeoutException {
        Duration waited = Duration.ZERO;
        while (true) {
            Duration patience = patienceWith(arrived);
            try {
                fetching.get(patience.minus(waited).toMillis(), TimeUnit.MILLISECONDS);
                return;
            } catch (TimeoutException e) {
                if (patience.equals(patienceWith(arrived))) {
                    throw e;
                }
                waited = patience;
            }
        }
    }

    /** Each MiB that has arrived earns a second, so a large document needs no setting and a trickle still ends. */
    private Duration patienceWith(Spool arrived) {
        return network.patience().plusSeconds(arrived.size() >> 20);
    }

    private long follow(CloseableHttpClient client, URI start, Function<URI, HttpUriRequestBase> requests, Spool into)
            throws IOException {
        URI url = start;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            network.refuseThroughProxy(url);
            HttpUriRequestBase request = requests.apply(url);
            ClassicHttpResponse response = client.executeOpen(null, request, null);
            try {
                Header location = response.getFirstHeader("Location");
                if (response.getCode() / 100 != 3 || location == null) {
                    return copyBody(response, into);
                }
                URI next = webUrl(url.resolve(location.getValue()).toString());
                if (url.getScheme().equals("https") && !next.getScheme().equals("https")) {
                    throw new IOException("it redirects from https to http");
                }
                url = next;
            } finally {
                // Closing the response instead would read a body of any length to its end.
                request.cancel();
            }
        }
        throw new IOException("it redirects more than " + MOST_REDIRECTS + " times");
    }

    private static URI webUrl(String text) throws IOException {
        return WebUrls.parse(text).orElseThrow(() -> new IOException(text + " is not an http or https URL"));
    }

    private static long copyBody(ClassicHttpResponse response, Spool into) throws IOException {
        if (response.getCode() != 200) {
            throw new IOException("it answered with status " + response.getCode());
        }
        into.requireRoomFor(response.getEntity().getContentLength());
        return response.getEntity().getContent().transferTo(into);
    }
}
