package org.ciconia.saml.fetch;

import java.io.IOException;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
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
import org.ciconia.saml.metadata.WebUrls;

/** Fetches a small document that carries its own signature, within bounds of time, size, redirects and addresses. */
public record Download(Network network, int mostBytes) {
    private static final int MOST_REDIRECTS = 3;

    public byte[] get(URI url) throws IOException {
        return inTime(url, HttpGet::new);
    }

    public byte[] post(URI url, String type, byte[] body) throws IOException {
        return inTime(url, target -> {
            HttpPost request = new HttpPost(target);
            request.setEntity(new ByteArrayEntity(body, ContentType.create(type)));
            return request;
        });
    }

    private byte[] inTime(URI url, Function<URI, HttpUriRequestBase> requests) throws IOException {
        CloseableHttpClient client = network.client(network::allowedAddressesOf);
        // Closing the client ends whatever it is still waiting for.
        CompletableFuture<Boolean> inTime = new CompletableFuture<Boolean>()
                .completeOnTimeout(false, network.patience().toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<Void> closed = inTime.thenRun(() -> client.close(CloseMode.IMMEDIATE));
        try {
            return follow(client, url, requests);
        } catch (IOException | IllegalStateException e) {
            throw inTime.isDone()
                    ? new IOException("it took over " + network.patience().toSeconds() + " s", e)
                    : new IOException(e.getMessage(), e);
        } finally {
            inTime.complete(true);
            closed.join();
        }
    }

    private byte[] follow(CloseableHttpClient client, URI start, Function<URI, HttpUriRequestBase> requests)
            throws IOException {
        URI url = start;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            network.refuseThroughProxy(url);
            HttpUriRequestBase request = requests.apply(url);
            ClassicHttpResponse response = client.executeOpen(null, request, null);
            try {
                Header location = response.getFirstHeader("Location");
                if (response.getCode() / 100 != 3 || location == null) {
                    return bodyOf(response);
                }
                boolean secure = url.getScheme().equals("https");
                url = WebUrls.parse(url.resolve(location.getValue()).toString())
                        .filter(next -> !secure || next.getScheme().equals("https"))
                        .orElseThrow(() -> new IOException("it redirects to a less safe kind of URL"));
            } finally {
                // Closing the response instead would read a body of any length to its end.
                request.cancel();
            }
        }
        throw new IOException("it redirects more than " + MOST_REDIRECTS + " times");
    }

    private byte[] bodyOf(ClassicHttpResponse response) throws IOException {
        if (response.getCode() != 200) {
            throw new IOException("it answered with status " + response.getCode());
        }
        byte[] body = response.getEntity().getContent().readNBytes(mostBytes + 1);
        if (body.length > mostBytes) {
            throw new IOException("it is larger than " + (mostBytes >> 10) + " KiB");
        }
        return body;
    }
}
