package org.ciconia.loadtest.gatling;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gatling.http.client.HttpListener;
import io.gatling.http.client.Request;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.cookie.ClientCookieDecoder;
import io.netty.handler.codec.http.cookie.Cookie;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.ciconia.loadtest.measure.Failures;
import org.ciconia.loadtest.workload.Answer;
import org.jspecify.annotations.Nullable;

/** Gathers the answer to one request, and hands it to the attempt. */
final class Exchange implements HttpListener {
    private final Attempt attempt;
    private final Consumer<List<Cookie>> jar;
    private final Runnable afterwards;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private Charset charset = UTF_8;
    private int status;
    private @Nullable String location;
    private boolean ended;

    Exchange(Attempt attempt, Consumer<List<Cookie>> jar, Runnable afterwards) {
        this.attempt = attempt;
        this.jar = jar;
        this.afterwards = afterwards;
    }

    @Override
    public void onFinalClientRequest(Request request) {
        // Only the answer matters.
    }

    @Override
    public void onHttpResponse(HttpResponseStatus line, HttpHeaders headers) {
        status = line.code();
        location = headers.get(HttpHeaderNames.LOCATION);
        charset = HttpUtil.getCharset(headers.get(HttpHeaderNames.CONTENT_TYPE), UTF_8);
        if (headers.contains(HttpHeaderNames.SET_COOKIE)) {
            jar.accept(headers.getAll(HttpHeaderNames.SET_COOKIE).stream()
                    .map(ClientCookieDecoder.LAX::decode)
                    .filter(Objects::nonNull)
                    .toList());
        }
    }

    @Override
    public void onHttpResponseBodyChunk(ByteBuf chunk, boolean last) {
        body.writeBytes(ByteBufUtil.getBytes(chunk));
        if (last) {
            end(() -> attempt.answered(new Answer(status, location, body.toString(charset))));
        }
    }

    @Override
    public void onThrowable(Throwable cause) {
        end(() -> attempt.unanswered(Failures.nameOf(cause)));
    }

    private void end(Runnable outcome) {
        if (!ended) {
            ended = true;
            outcome.run();
            afterwards.run();
        }
    }
}
