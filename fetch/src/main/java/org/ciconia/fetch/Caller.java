package org.ciconia.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.io.CloseMode;

/** Calls other parties' APIs while a citizen waits. It reuses connections, follows no redirect, and bounds time, size and addresses. */
public final class Caller implements AutoCloseable {
    private static final Duration LONGEST = Duration.ofSeconds(10);

    private final Network network;
    private final CloseableHttpClient client;
    private final Duration patience;
    private final int mostBytes;

    /** @param type the media type, without its parameters; empty if none was named */
    public record Reply(int status, String type, String body) {
        @Override
        public String toString() {
            return "status " + status;
        }
    }

    public Caller(Network network, int mostBytes) {
        this.network = network;
        this.client = network.pooledClient();
        this.patience = Collections.min(List.of(network.patience(), LONGEST));
        this.mostBytes = mostBytes;
    }

    public Reply get(URI url, Map<String, String> headers) throws IOException {
        return call(url, new HttpGet(url), headers);
    }

    /** @param form already encoded */
    public Reply post(URI url, Map<String, String> headers, String form) throws IOException {
        HttpPost request = new HttpPost(url);
        request.setEntity(new StringEntity(form, ContentType.APPLICATION_FORM_URLENCODED.withCharset(UTF_8)));
        return call(url, request, headers);
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
    }

    /** @throws IOException with a clause for the operator, which quotes nothing that the server sent */
    private Reply call(URI url, HttpUriRequestBase request, Map<String, String> headers) throws IOException {
        network.refuseThroughProxy(url);
        headers.forEach(request::setHeader);
        // A socket's timeout starts anew with each byte, so it would not end a trickle.
        CompletableFuture<Boolean> late =
                new CompletableFuture<Boolean>().completeOnTimeout(true, patience.toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<Boolean> cancelled = late.thenApply(over -> over && request.cancel());
        try {
            return client.execute(request, response -> read(response, request));
        } catch (IOException | IllegalStateException | IllegalArgumentException e) {
            throw new IOException(
                    late.isDone() && cancelled.join() ? "it took over " + patience.toSeconds() + " s" : causeOf(e), e);
        } finally {
            late.complete(false);
        }
    }

    private Reply read(ClassicHttpResponse response, HttpUriRequestBase request) throws IOException {
        HttpEntity entity = response.getEntity();
        byte[] body = entity == null ? new byte[0] : entity.getContent().readNBytes(mostBytes + 1);
        if (body.length > mostBytes) {
            // Closing the response instead would read a body of any length to its end.
            request.cancel();
            throw new TooLarge("its answer is larger than " + mostBytes + " bytes");
        }
        Header type = response.getFirstHeader("Content-Type");
        return new Reply(
                response.getCode(),
                type == null ? "" : type.getValue().split(";", 2)[0].strip().toLowerCase(Locale.ROOT),
                new String(body, UTF_8));
    }

    private static String causeOf(Exception thrown) {
        boolean ownWords = thrown instanceof TooLarge
                || thrown instanceof UnknownHostException
                || thrown instanceof SocketException
                || thrown instanceof InterruptedIOException
                || thrown instanceof SSLException;
        return ownWords ? String.valueOf(thrown.getMessage()) : "it gave no whole HTTP answer";
    }

    private static final class TooLarge extends IOException {
        private static final long serialVersionUID = 1L;

        TooLarge(String message) {
            super(message);
        }
    }
}
