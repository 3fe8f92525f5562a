package org.ciconia.web.settings;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListenSettingsTest {
    @ParameterizedTest
    @ValueSource(strings = {"::", "0.0.0.0", "192.0.2.1"})
    void theAdminPortLeavesLoopbackOnlyUnderTls(String address) {
        assertThatThrownBy(() -> adminOn(address, null, false)).hasMessageContaining("admin-tls");
        assertThatCode(() -> {
                    adminOn(address, new File("server.pem"), false);
                    adminOn(address, null, true);
                    adminOn("::1", null, false);
                })
                .doesNotThrowAnyException();
    }

    private static void adminOn(String address, File tls, boolean behindTls) throws UnknownHostException {
        List<InetAddress> addresses = List.of(InetAddress.getByName(address));
        new ListenSettings(addresses, 1, addresses, 2, new File("admin.token"), null, tls, behindTls, null, null);
    }
}
