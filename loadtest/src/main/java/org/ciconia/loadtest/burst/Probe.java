package org.ciconia.loadtest.burst;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.CompletableFuture;

/** Times one GET on one connection. Gatling cannot: it shows neither the connection nor the first byte. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which ends the probe.
final class Probe extends SimpleChannelInboundHandler<HttpObject> {
    /** Seconds from the start of the burst. */
    record Times(double connected, double firstByte, double done) {}

    private final URI url;
    private final long began;
    private final CompletableFuture<Times> times = new CompletableFuture<>();
    private double connected;
    private double firstByte;

    Probe(URI url, long began) {
        this.url = url;
        this.began = began;
    }

    CompletableFuture<Times> times() {
        return times;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        if (url.getScheme().equals("http")) {
            send(context);
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof SslHandshakeCompletionEvent handshake && handshake.isSuccess()) {
            send(context);
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        if (part instanceof HttpResponse response) {
            firstByte = now();
            if (response.status().code() / 100 != 2) {
                exceptionCaught(
                        context, new IOException("HTTP " + response.status().code()));
            }
        }
        if (part instanceof LastHttpContent) {
            times.complete(new Times(connected, firstByte, now()));
            context.close();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        times.completeExceptionally(new IOException("connection closed"));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        times.completeExceptionally(cause);
        context.close();
    }

    private void send(ChannelHandlerContext context) {
        connected = now();
        String target = (url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        FullHttpRequest request = new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, target);
        request.headers()
                .set(HttpHeaderNames.HOST, url.getRawAuthority())
                .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
        context.writeAndFlush(request);
    }

    private double now() {
        return (System.nanoTime() - began) / 1e9;
    }
}
