package org.ciconia.web.listen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForwardedAddressTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "::1 | ::1",
                "2001:db8::8:80 | 2001:db8::8:80",
                "192.0.2.9, 2001:db8::1 | 2001:db8::1",
                "[2001:db8::1]:443 | 2001:db8::1",
                "fe80::1%eth0 | fe80::1",
                "::ffff:192.0.2.1 | 192.0.2.1",
                "192.0.2.1:50123 | 192.0.2.1",
                "192.0.2.1, unknown |",
                "<script> |",
                "'' |"
            })
    void readsTheLastAddress(String header, String address) {
        assertThat(ForwardedAddress.lastIn(header)).isEqualTo(Optional.ofNullable(address));
    }
}
