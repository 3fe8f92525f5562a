package org.ciconia.sensors.agent;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.ciconia.sensors.device.Mac;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An uplink opens no connection until it sends, and none of these does. */
class UplinkTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://sensors.example",
                "http://[2001:db8::1]:9100",
                "http://127.0.0.1.example",
                "http://localhost.example"
            })
    void theKeyGoesInClearOnlyToLoopback(String server) {
        assertThatThrownBy(() -> new Uplink(server, new Mac("1"), "key", List.of()))
                .hasMessageContaining("https://");
    }

    @Test
    void aKeyThatIsNoHeaderIsNotQuoted() {
        assertThatThrownBy(() -> new Uplink("http://[::1]:1", new Mac("1"), "secret\nmore", List.of()))
                .hasMessage("the key file must hold the key and nothing else.");
    }
}
