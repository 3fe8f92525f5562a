package org.ciconia.web.admission;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConnectionsTest {
    private static final Client FLOODER = new Client("flooder");
    private static final Client CITIZEN = new Client("citizen");
    private static final Client WEB_TIER = new Client("web tier");

    private final Connections connections = new Connections(new Capacity(4, 2), () -> {});
    private final List<String> hungUp = new ArrayList<>();
    private final List<String> closed = new ArrayList<>();
    private final List<String> cancelled = new ArrayList<>();

    @Test
    void whileThereIsRoomNobodyIsLimited() {
        assertThat(IntStream.range(0, 100).allMatch(i -> accept("f" + i, FLOODER) && closed.add("f" + i)))
                .isTrue();
        assertThat(hungUp).isEmpty();
    }

    @Test
    void theHeaviestClientLosesItsOldestIdleConnection() {
        accept("c1", CITIZEN);
        Stream.of("f1", "f2", "f3", "f4", "f5").forEach(id -> accept(id, FLOODER));

        assertThat(accept("c2", CITIZEN)).isTrue();
        assertThat(hungUp).containsExactly("f1", "f2", "f3");
    }

    @Test
    void aStalledRequestIsGivenUpOnlyForALighterClientEvenBehindTheWebTier() {
        Stream.of("f1", "f2", "f3", "f4").forEach(id -> {
            accept(id, WEB_TIER);
            begin(id, FLOODER, false);
        });

        assertThat(accept("f5", FLOODER)).isFalse();
        assertThat(accept("c1", WEB_TIER)).isTrue();
        assertThat(cancelled).containsExactly("f1");
    }

    @Test
    void requestsOfEqualClientsAreNeverGivenUp() {
        Stream.of("a", "b", "c", "d").forEach(id -> {
            accept(id, new Client(id));
            begin(id, new Client(id), false);
        });

        assertThat(accept("e", CITIZEN)).isFalse();
        assertThat(hungUp).isEmpty();
    }

    @Test
    void largeBodiesAreFewAndShared() {
        Stream.of("f1", "f2", "f3").forEach(id -> accept(id, FLOODER));
        accept("c1", CITIZEN);

        assertThat(Stream.of("f1", "f2", "f3").map(id -> begin(id, FLOODER, true)))
                .containsExactly(true, true, false);
        assertThat(begin("c1", CITIZEN, true)).isTrue();
        assertThat(hungUp).containsExactly("f1");
        connections.end("c1");
        assertThat(begin("f3", FLOODER, true)).isTrue();
    }

    @Test
    void aClientIsAnAddressOrASlash64() throws UnknownHostException {
        assertThat(client("2001:db8:0:1::1"))
                .isEqualTo(client("2001:db8:0:1:ffff::2"))
                .isNotEqualTo(client("2001:db8:0:2::1"));
        assertThat(client("192.0.2.1")).isEqualTo(client("::ffff:192.0.2.1")).isNotEqualTo(client("192.0.2.2"));
    }

    private static Client client(String address) throws UnknownHostException {
        return Client.of(InetAddress.getByName(address));
    }

    private boolean begin(String id, Client client, boolean large) {
        return connections.begin(id, client, large, () -> cancelled.add(id));
    }

    private boolean accept(String id, Client client) {
        return connections.accept(id, client, new Connections.Line() {
            @Override
            public boolean isOpen() {
                return !closed.contains(id);
            }

            @Override
            public void hangUp() {
                hungUp.add(id);
            }
        });
    }
}
