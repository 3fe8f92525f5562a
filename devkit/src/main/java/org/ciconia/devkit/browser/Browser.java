package org.ciconia.devkit.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.cookie.BasicCookieStore;
import org.apache.hc.client5.http.cookie.Cookie;
import org.apache.hc.client5.http.cookie.CookieStore;
import org.apache.hc.client5.http.cookie.SetCookie;
import org.apache.hc.client5.http.entity.UrlEncodedFormEntity;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.apache.hc.core5.http.message.BasicNameValuePair;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import org.ciconia.common.CommandFailure;
import org.ciconia.fetch.AddressRule;
import org.ciconia.fetch.Network;
import org.ciconia.identity.crypto.Pem;
import org.jsoup.Jsoup;

/** Enough of a browser for a login: cookies, forms, and a choice of IP version for each request. */
public final class Browser implements AutoCloseable {
    private static final Timeout PATIENCE = Timeout.ofSeconds(30);
    private static final int MOST_CONNECTIONS = 1000;
    private static final Pattern LOOPBACK = Pattern.compile("(.*\\.)?localhost|127\\.0\\.0\\.1|\\[?::1]?");
    private static final Pattern ZERO_GROUPS = Pattern.compile("(^|:)0(:0)+(:|$)");

    private final CookieStore cookies = newCookieStore();
    private final Map<Family, CloseableHttpClient> clients = new ConcurrentHashMap<>();
    private final SSLContext tls;
    private final boolean compression;

    /** @param trusted a certificate to trust beside the usual authorities, if the file exists */
    public Browser(Path trusted) {
        this(Files.exists(trusted) ? Pem.certificates(trusted) : List.of());
    }

    public Browser(List<X509Certificate> authorities) {
        this(authorities, true);
    }

    /** @param compression whether servers are asked to compress their pages */
    public Browser(List<X509Certificate> authorities, boolean compression) {
        this.tls = new Network(AddressRule.ANY, null, authorities, Network.PATIENCE).tls();
        this.compression = compression;
    }

    public static boolean isLoopback(String host) {
        return LOOPBACK.matcher(host).matches();
    }

    /** Like a real browser's, this store sends secure cookies to loopback even without TLS. */
    public static CookieStore newCookieStore() {
        return new BasicCookieStore() {
            @Override
            public void addCookie(Cookie cookie) {
                if (cookie instanceof SetCookie own && isLoopback(cookie.getDomain())) {
                    own.setSecure(false);
                }
                super.addCookie(cookie);
            }
        };
    }

    public Arrival open(Visit visit, Family family) {
        return open(visit, family, cookies);
    }

    /** Several citizens can share this browser's connections, each with cookies of their own. */
    public Arrival open(Visit visit, Family family, CookieStore citizensCookies) {
        ClassicHttpRequest request = request(visit);
        // Some services take a client without this header for a script, and do not send it to sign in.
        request.setHeader("Accept", "text/html,*/*");
        String place = visit.url().toString().split("\\?", 2)[0];
        CloseableHttpClient client = clients.computeIfAbsent(family, this::client);
        HttpClientContext context = HttpClientContext.create();
        context.setCookieStore(citizensCookies);
        long began = System.nanoTime();
        try {
            return client.execute(request, context, response -> {
                HttpEntity entity = response.getEntity();
                String html = entity == null ? "" : EntityUtils.toString(entity, UTF_8);
                double millis = Math.round((System.nanoTime() - began) / 1e5) / 10.0;
                InetAddress remote =
                        ((InetSocketAddress) context.getEndpointDetails().getRemoteAddress()).getAddress();
                Header location = response.getFirstHeader("Location");
                return new Arrival(
                        new Hop(request.getMethod(), place, response.getCode(), shortForm(remote), millis),
                        location == null ? null : visit.url().resolve(location.getValue()),
                        Jsoup.parse(html, visit.url().toString()));
            });
        } catch (IOException | IllegalArgumentException e) {
            // A redirect that is not a URL, or a port that is out of range, comes as an IllegalArgumentException.
            throw new CommandFailure("cannot reach " + place + ": " + e.getMessage(), e);
        }
    }

    public boolean reaches(String url) {
        try {
            return open(Visit.get(url), Family.EITHER).hop().status() == 200;
        } catch (CommandFailure notYet) {
            return false;
        }
    }

    public CookieStore cookies() {
        return cookies;
    }

    @Override
    public void close() {
        clients.values().forEach(client -> client.close(CloseMode.GRACEFUL));
    }

    private static ClassicHttpRequest request(Visit visit) {
        List<Map.Entry<String, String>> form = visit.form();
        if (form == null) {
            return ClassicRequestBuilder.get(visit.url()).build();
        }
        var fields = form.stream()
                .map(field -> new BasicNameValuePair(field.getKey(), field.getValue()))
                .toList();
        return ClassicRequestBuilder.post(visit.url())
                .setEntity(new UrlEncodedFormEntity(fields, UTF_8))
                .build();
    }

    private CloseableHttpClient client(Family family) {
        return HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(family)
                        .setTlsSocketStrategy(new DefaultClientTlsStrategy(tls))
                        .setMaxConnPerRoute(MOST_CONNECTIONS)
                        .setMaxConnTotal(MOST_CONNECTIONS)
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(PATIENCE)
                                .setSocketTimeout(PATIENCE)
                                .build())
                        .build())
                .setDefaultRequestConfig(RequestConfig.custom()
                        .setContentCompressionEnabled(compression)
                        .build())
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .build();
    }

    /** Shortens an IPv6 address, in which Java spells out every zero. */
    private static String shortForm(InetAddress address) {
        return ZERO_GROUPS.matcher(address.getHostAddress()).replaceFirst("::");
    }
}
