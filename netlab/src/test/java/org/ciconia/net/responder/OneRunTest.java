package org.ciconia.net.responder;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Loopback;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OneRunTest {
    @TempDir
    Path folder;

    @Test
    void aResponderRefusesASecondRunUntilTheFirstHasEnded() throws IOException {
        SharedKey key = SharedKey.madeIfAbsent(folder.resolve("key"));
        InetAddress loopback = InetAddress.getByName(Loopback.IPV4);
        int port = Loopback.freePorts(1, IntStream.range(21_100, 21_200));
        RemoteSite first = new RemoteSite(Map.of(4, loopback), port, key, "cubic");
        RemoteSite second = new RemoteSite(Map.of(4, loopback), port, key, "cubic");

        try (Responder unused = new Responder(List.of(loopback), port, key, line -> {})) {
            try (Booking unusedBooking = new Booking(first)) {
                assertThatThrownBy(() -> new Booking(second)).hasMessageContaining("another run is using me");
                assertThatThrownBy(() -> second.exchanges(4, 1)).hasMessageContaining("another run is using me");
                first.say(TrialRequest.Service.HELLO);
            }
            try (Booking unusedBooking = new Booking(second)) {
                assertThatThrownBy(() -> new Booking(first)).hasMessageContaining("another run is using me");
            }
        }
    }

    @Test
    void theLeaseOfAKilledRunRunsOut() {
        Instant[] now = {Instant.EPOCH};
        Lease lease = new Lease(() -> now[0]);
        lease.take("killed");

        now[0] = now[0].plus(Lease.TERM.minusSeconds(1));
        lease.giveBack("next");
        assertThatThrownBy(() -> lease.take("next")).isInstanceOf(CommandFailure.class);

        now[0] = now[0].plusSeconds(1);
        lease.take("next");
        assertThatThrownBy(() -> lease.take("killed")).isInstanceOf(CommandFailure.class);
    }
}
