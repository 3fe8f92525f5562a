package org.ciconia.portal.gateway;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.ciconia.fetch.Network;
import org.eclipse.jetty.client.EarlyHintsProtocolHandler;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.InputStreamRequestContent;
import org.eclipse.jetty.client.ProcessingProtocolHandler;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.ee10.proxy.ProxyServlet;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.io.ByteBufferPool;
import org.eclipse.jetty.io.ClientConnector;
import org.eclipse.jetty.util.Callback;

/**
 * Jetty's proxy, for one application and with threads of its own. The request's thread waits for it, in place of the servlet's
 * asynchronous mode, so that the portal's limits on connections and its error pages hold for these requests too.
 */
@SuppressWarnings("serial")
final class Relay extends ProxyServlet {
    /** Browsers send these as they are, and a URI may not hold them. */
    private static final Pattern UNESCAPED = Pattern.compile("[\\[\\]{}|^`\\\\]|%(?!\\p{XDigit}{2})");

    private static final int BUFFER_BYTES = 16 * 1024;

    private final transient SSLContext tls;

    record Exchange(Request request, CompletableFuture<Result> result) {}

    Relay(SSLContext tls) {
        this.tls = tls;
    }

    Exchange begin(
            Call call,
            HttpServletRequest request,
            HttpServletResponse response,
            InputStream body,
            Consumer<HttpFields.Mutable> rewriting,
            ResponseHeaders answer) {
        String page = UNESCAPED
                .matcher(call.path() + call.query())
                .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0)));
        Request onward = newProxyRequest(request, call.application().url() + page);
        copyRequestHeaders(request, onward);
        onward.headers(rewriting);
        if (hasContent(request)) {
            onward.body(new InputStreamRequestContent(
                    null, body, new ByteBufferPool.Sized(getHttpClient().getByteBufferPool(), false, BUFFER_BYTES)));
        }
        request.setAttribute(ResponseHeaders.class.getName(), answer);
        CompletableFuture<Result> result = new CompletableFuture<>();
        onward.onComplete(result::complete);
        // Sending may read the body, and the request's thread must stay free to break the exchange off.
        getHttpClient().getExecutor().execute(() -> {
            try {
                sendProxyRequest(request, response, onward);
            } catch (RuntimeException e) {
                result.completeExceptionally(e);
            }
        });
        return new Exchange(onward, result);
    }

    @Override
    protected ClientConnector newClientConnector() {
        ClientConnector connector = super.newClientConnector();
        connector.getSslContextFactory().setSslContext(tls);
        return connector;
    }

    @Override
    protected HttpClient newHttpClient() {
        HttpClient client = super.newHttpClient();
        client.setUserAgentField(null);
        client.setDefaultRequestContentType(null);
        client.setConnectTimeout(3000);
        client.setSocketAddressResolver((host, port, context, found) -> client.getExecutor()
                .execute(() -> {
                    try {
                        found.succeeded(Network.resolve(host).stream()
                                .map(address -> new InetSocketAddress(address, port))
                                .toList());
                    } catch (UnknownHostException e) {
                        found.failed(e);
                    }
                }));
        return client;
    }

    /** An interim answer is skipped. Otherwise it would be taken for the final one. */
    @Override
    public void init() throws ServletException {
        super.init();
        getHttpClient().getProtocolHandlers().put(new EarlyHintsProtocolHandler());
        getHttpClient().getProtocolHandlers().put(new ProcessingProtocolHandler());
    }

    /** The headers leave at once. So a failure finds the answer either untouched or begun, and an event stream is not held back. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    protected void onServerResponseHeaders(HttpServletRequest request, HttpServletResponse response, Response theirs) {
        // Jetty's own copy splits each value at its commas, which would spoil a cookie's date.
        ((ResponseHeaders) requireNonNull(request.getAttribute(ResponseHeaders.class.getName())))
                .copy(theirs.getHeaders(), HOP_HEADERS, response);
        try {
            response.flushBuffer();
        } catch (IOException e) {
            theirs.abort(e);
        }
    }

    @Override
    protected void onResponseContent(
            HttpServletRequest request,
            HttpServletResponse response,
            Response theirs,
            byte[] buffer,
            int offset,
            int length,
            Callback callback) {
        try {
            response.getOutputStream().write(buffer, offset, length);
            response.flushBuffer();
            callback.succeeded();
        } catch (IOException e) {
            callback.failed(e);
        }
    }

    @Override
    protected void onProxyResponseSuccess(HttpServletRequest request, HttpServletResponse response, Response theirs) {
        // The request's thread ends the answer.
    }

    @Override
    protected void onProxyResponseFailure(
            HttpServletRequest request, HttpServletResponse response, Response theirs, Throwable failure) {
        // The request's thread tells of the failure.
    }
}
