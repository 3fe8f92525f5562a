package org.ciconia.sensors.agent;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.http.Transport;
import org.ciconia.sensors.station.Receipt;
import org.ciconia.sensors.station.Report;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** The way to the server. It follows no redirect and uses no proxy, so the key goes nowhere else. */
public final class Uplink {
    private static final int PATIENCE_MILLIS = 20_000;
    private static final int MOST_BYTES = 64 * 1024;

    private final URI url;
    private final String key;
    private final @Nullable SSLSocketFactory tls;

    /** @param authorities the only ones to trust, or none for Java's own */
    public Uplink(String server, Mac mac, String key, List<X509Certificate> authorities) {
        URI base = WebUrls.parse(server)
                .filter(parsed ->
                        parsed.getUserInfo() == null && parsed.getQuery() == null && parsed.getFragment() == null)
                .orElseThrow(() -> new InvalidInput("--server must be a URL such as https://sensors.example.org."));
        InvalidInput.unless(
                Transport.isProtected(base),
                "--server must begin with https://, or the device's key would cross the network in clear.");
        InvalidInput.unless(key.matches("[!-~]+"), "the key file must hold the key and nothing else.");
        this.url = URI.create(server.replaceFirst("/+$", "") + "/devices/" + mac + "/report");
        this.key = key;
        this.tls = authorities.isEmpty() ? null : Transport.trusting(authorities);
    }

    Receipt send(Report report) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
        if (tls != null && connection instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(tls);
        }
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(PATIENCE_MILLIS);
        connection.setReadTimeout(PATIENCE_MILLIS);
        connection.setRequestProperty("Authorization", "Bearer " + key);
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setRequestProperty("Accept", "application/json");
        connection.setDoOutput(true);
        try {
            try (OutputStream body = connection.getOutputStream()) {
                body.write(JsonMapper.shared().writeValueAsBytes(report));
            }
            return receipt(connection, report.summaries().size());
        } finally {
            connection.disconnect();
        }
    }

    private static Receipt receipt(HttpURLConnection connection, int summaries) throws IOException {
        int status = connection.getResponseCode();
        if (status != HttpURLConnection.HTTP_OK) {
            throw new IOException(
                    switch (status) {
                        case HttpURLConnection.HTTP_UNAUTHORIZED -> "it does not know this mac with this key (401)";
                        case HttpURLConnection.HTTP_FORBIDDEN -> "it does not take this device for a station (403)";
                        default -> "it answered " + status;
                    });
        }
        try (InputStream body = connection.getInputStream()) {
            Receipt receipt = JsonMapper.shared().readValue(body.readNBytes(MOST_BYTES), Receipt.class);
            if (receipt == null || receipt.summaries().size() != summaries) {
                throw new IOException("its receipt does not fit the report");
            }
            return receipt;
        } catch (JacksonException e) {
            throw new IOException("its answer is no receipt", e);
        }
    }
}
