package org.ciconia.sensors.ingest;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.sensors.settings.SensorSettings;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.web.server.context.WebServerInitializedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.stereotype.Component;

/** Notes our URL and process id beside the admin token, so that the commands send that token to no other listener. */
@Component
final class AddressNote implements ApplicationListener<WebServerInitializedEvent>, DisposableBean {
    private final SensorSettings server;
    private final Path file;
    private volatile boolean written;

    AddressNote(DeviceSettings settings, SensorSettings server) {
        this.server = server;
        file = settings.adminTokenFile(server).resolveSibling("admin.address");
    }

    @Override
    public void onApplicationEvent(WebServerInitializedEvent started) {
        // With port 0 each address gets a port of its own, and we learn only the first.
        String host = host(server.port() == 0 ? server.addresses().subList(0, 1) : server.addresses());
        String url = "http://" + host + ":" + started.getWebServer().getPort();
        try {
            SecretFiles.write(file, url + " " + ProcessHandle.current().pid() + "\n");
            written = true;
        } catch (UncheckedIOException e) {
            LoggerFactory.getLogger(AddressNote.class).warn("The commands need --admin-url: {}", e.getMessage());
        }
    }

    /** Loopback if it reaches us, since the token travels in clear. */
    static String host(List<InetAddress> addresses) {
        InetAddress address = addresses.stream()
                .filter(AddressNote::takesLoopback)
                .findFirst()
                .orElse(addresses.get(0));
        if (address instanceof Inet6Address) {
            return takesLoopback(address) ? "[::1]" : "[" + address.getHostAddress() + "]";
        }
        return address.isAnyLocalAddress() ? "127.0.0.1" : address.getHostAddress();
    }

    private static boolean takesLoopback(InetAddress address) {
        return address.isLoopbackAddress() || address.isAnyLocalAddress();
    }

    /** A second server that failed to start leaves the note of the first alone. */
    @Override
    public void destroy() throws IOException {
        if (written) {
            Files.deleteIfExists(file);
        }
    }
}
