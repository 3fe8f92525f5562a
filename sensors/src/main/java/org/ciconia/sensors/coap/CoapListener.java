package org.ciconia.sensors.coap;

import static java.util.Objects.requireNonNullElse;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.device.DeviceKeys;
import org.ciconia.sensors.ingest.DeviceSettings;
import org.ciconia.sensors.ingest.Motes;
import org.ciconia.sensors.settings.SensorSettings;
import org.eclipse.californium.core.CoapServer;
import org.eclipse.californium.core.config.CoapConfig;
import org.eclipse.californium.core.network.CoapEndpoint;
import org.eclipse.californium.elements.config.Configuration;
import org.eclipse.californium.scandium.DTLSConnector;
import org.eclipse.californium.scandium.config.DtlsConfig;
import org.eclipse.californium.scandium.config.DtlsConnectorConfig;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** CoAP over DTLS with pre-shared keys. There is no endpoint for plain CoAP. */
@Component
public final class CoapListener implements SmartLifecycle {
    private static final int MOST_SESSIONS = 10_000;
    private static final int THREADS = 2;

    private final SharedKeys keys;
    private final Motes motes;
    private final List<InetAddress> addresses;
    private final int port;
    private @Nullable CoapServer server;

    CoapListener(DeviceKeys keys, Motes motes, DeviceSettings settings, SensorSettings http) {
        this.keys = new SharedKeys(keys);
        this.motes = motes;
        addresses = requireNonNullElse(settings.coap().addresses(), http.addresses());
        port = requireNonNullElse(settings.coap().port(), http.port());
    }

    /** Where it listens, which tells the port if that was left to the system. */
    public List<InetSocketAddress> sockets() {
        return server == null
                ? List.of()
                : server.getEndpoints().stream()
                        .map(endpoint -> endpoint.getAddress())
                        .toList();
    }

    @Override
    public void start() {
        // A server without endpoints would open a plain one of its own accord.
        if (addresses.isEmpty()) {
            return;
        }
        ServerNameIndication.ignore();
        Configuration configuration = configuration();
        CoapServer coap = new CoapServer(configuration);
        new MoteResources(keys, motes).serveOn(coap);
        try {
            for (InetAddress address : addresses) {
                coap.addEndpoint(endpoint(configuration, new InetSocketAddress(address, port)));
            }
            coap.start();
            // Californium is content if any one of them starts.
            if (!coap.getEndpoints().stream().allMatch(endpoint -> endpoint.isStarted())) {
                throw new IllegalStateException("An endpoint did not start");
            }
        } catch (IllegalStateException e) {
            coap.destroy();
            throw new InvalidInput(
                    "Cannot listen for CoAP on UDP port " + port + " of " + addresses + ". See sensors.coap.port.", e);
        }
        server = coap;
    }

    private CoapEndpoint endpoint(Configuration configuration, InetSocketAddress socket) {
        DtlsConnectorConfig dtls = DtlsConnectorConfig.builder(configuration)
                .setAddress(socket)
                .setAdvancedPskStore(keys)
                .setApplicationLevelInfoSupplier(keys)
                .build();
        return new CoapEndpoint.Builder()
                .setConfiguration(configuration)
                .setConnector(new DTLSConnector(dtls))
                .build();
    }

    /** It is also made the standard one, since Californium would otherwise write its own into the working directory. */
    private static Configuration configuration() {
        CoapConfig.register();
        DtlsConfig.register();
        Configuration configuration = Configuration.createStandardWithoutFile()
                .set(CoapConfig.MAX_RESOURCE_BODY_SIZE, Motes.MOST_BYTES)
                .set(CoapConfig.MAX_ACTIVE_PEERS, MOST_SESSIONS)
                .set(CoapConfig.PROTOCOL_STAGE_THREAD_COUNT, THREADS)
                .set(DtlsConfig.DTLS_ROLE, DtlsConfig.DtlsRole.SERVER_ONLY)
                .set(DtlsConfig.DTLS_MAX_CONNECTIONS, MOST_SESSIONS)
                .set(DtlsConfig.DTLS_CONNECTOR_THREAD_COUNT, THREADS)
                .set(DtlsConfig.DTLS_RECEIVER_THREAD_COUNT, 1);
        Configuration.setStandard(configuration);
        return configuration;
    }

    @Override
    public void stop() {
        if (server != null) {
            server.destroy();
            server = null;
        }
    }

    @Override
    public boolean isRunning() {
        return server != null;
    }

    /** Before the web server, so that a server which answers HTTP also answers CoAP. */
    @Override
    public int getPhase() {
        return 0;
    }
}
