package org.ciconia.loadtest.gatling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.gatling.core.config.NettyConfiguration;
import io.gatling.http.client.HttpClient;
import io.gatling.http.client.HttpClientConfig;
import io.gatling.http.client.HttpListener;
import io.gatling.http.client.Param;
import io.gatling.http.client.RequestBuilder;
import io.gatling.http.client.SslContextsHolder;
import io.gatling.http.client.body.form.FormUrlEncodedRequestBodyBuilder;
import io.gatling.http.client.impl.DefaultHttpClient;
import io.gatling.http.client.resolver.InetAddressNameResolver;
import io.gatling.http.client.uri.Uri;
import io.gatling.http.cookie.CookieJar;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.cookie.Cookie;
import io.netty.handler.ssl.SslContext;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.ciconia.loadtest.measure.Failures;
import org.ciconia.loadtest.measure.FreshTls;
import org.ciconia.loadtest.workload.Call;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Makes each attempt's requests with Gatling's HTTP client. Gatling's request language is left out, because its sessions,
 * checks and statistics cost more CPU than the requests themselves.
 */
final class Browsers {
    private static final long PATIENCE_MILLIS = Duration.ofSeconds(10).toMillis();
    private static final long SHARED = -1;

    private final HttpClient client;
    private final Tls tls = new Tls(FreshTls.context());
    private final InetAddressNameResolver resolver;
    private final boolean reuse;

    /** @param reuse whether all users share their connections */
    Browsers(NettyConfiguration transport, Map<String, List<String>> addresses, boolean reuse) {
        this.client = new DefaultHttpClient(new HttpClientConfig()
                .setDefaultSslContextsHolder(tls)
                .setEnableSni(true)
                .setEnableHostnameVerification(true)
                .setConnectTimeout(PATIENCE_MILLIS)
                .setHandshakeTimeout(PATIENCE_MILLIS)
                .setChannelPoolIdleTimeout(Duration.ofMinutes(1).toMillis())
                .setUseNativeTransport(transport.useNativeTransport())
                .setUseIoUring(transport.useIoUring()));
        this.resolver = new Pinned(addresses);
        this.reuse = reuse;
    }

    /** Call on the user's event loop. */
    void walk(Attempt attempt, long user, EventLoop loop, Runnable afterwards) {
        attempt.start();
        new Walk(attempt, user, loop, afterwards).step();
    }

    /** One user's way through a login, with their cookies. */
    private final class Walk {
        private final Attempt attempt;
        private final long user;
        private final EventLoop loop;
        private final Runnable afterwards;
        private CookieJar cookies = CookieJar.Empty();

        Walk(Attempt attempt, long user, EventLoop loop, Runnable afterwards) {
            this.attempt = attempt;
            this.user = user;
            this.loop = loop;
            this.afterwards = afterwards;
        }

        void step() {
            if (!attempt.isUnderWay()) {
                client.flushClientIdChannels(user, loop);
                afterwards.run();
                return;
            }
            try {
                Uri url = Uri.create(attempt.call().url().toString());
                Exchange exchange = new Exchange(attempt, set -> keep(url, set), () -> loop.execute(this::step));
                client.sendRequest(request(attempt.call(), url).build(), reuse ? SHARED : user, loop, exchange, tls);
            } catch (RuntimeException unsendable) {
                attempt.unanswered(Failures.nameOf(unsendable));
                step();
            }
        }

        private RequestBuilder request(Call call, Uri url) {
            List<Map.Entry<String, String>> form = call.form();
            RequestBuilder request = new RequestBuilder(
                            "", form == null ? HttpMethod.GET : HttpMethod.POST, url, resolver)
                    .setHeaders(new DefaultHttpHeaders().set(HttpHeaderNames.USER_AGENT, "Ciconia load kit"))
                    .setCookies(CollectionConverters.asJava(cookies.get(url)))
                    .setDefaultCharset(UTF_8)
                    .setRequestTimeout(PATIENCE_MILLIS);
            return form == null
                    ? request
                    : request.setBodyBuilder(new FormUrlEncodedRequestBodyBuilder(form.stream()
                            .map(field -> new Param(field.getKey(), field.getValue()))
                            .toList()));
        }

        private void keep(Uri url, List<Cookie> set) {
            cookies = cookies.add(url, CollectionConverters.asScala(set).toList(), System.currentTimeMillis());
        }
    }

    private record Tls(SslContext context) implements SslContextsHolder {
        @Override
        public SslContext getSslContext() {
            return context;
        }

        @Override
        public SslContext getAlpnSslContext() {
            return context;
        }
    }

    /** A host that is missing here is a loopback address, since an attempt goes nowhere else. */
    private record Pinned(Map<String, List<String>> addresses) implements InetAddressNameResolver {
        @Override
        public Future<List<InetAddress>> resolveAll(
                String host, Promise<List<InetAddress>> promise, HttpListener listener) {
            return promise.setSuccess(addresses.getOrDefault(host.toLowerCase(Locale.ROOT), List.of(host)).stream()
                    .map(address -> requireNonNull(NetUtil.createInetAddressFromIpAddressString(address)))
                    .toList());
        }

        @Override
        public void close() {
            // It holds nothing.
        }
    }
}
