package org.ciconia.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rule only judges addresses, so none of those here is contacted. */
class AddressRuleTest {
    @ParameterizedTest
    @CsvSource({
        "8.8.8.8, true",
        "172.32.0.1, true",
        "2a00:1450::1, true",
        "64:ff9b::808:808, true",
        "0.0.0.0, false",
        "10.1.2.3, false",
        "100.64.0.1, false",
        "127.8.8.8, false",
        "169.254.0.1, false",
        "172.31.255.255, false",
        "192.168.1.1, false",
        "224.0.0.1, false",
        "255.255.255.255, false",
        "::, false",
        "::1, false",
        "fe80::1, false",
        "fd00::1, false",
        "ff02::1, false",
        "::ffff:10.0.0.1, false",
        "::10.0.0.1, false",
        "64:ff9b::a00:1, false",
        "2002:a00:1::, false",
        "2001::1, false"
    })
    void onlyPublicAddressesPass(String address, boolean allowed) throws UnknownHostException {
        assertThat(AddressRule.allowing(List.of()).allows(InetAddress.getByName(address)))
                .isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource({"10.1.255.255, true", "10.2.0.0, false", "::1, true", "127.0.0.1, false"})
    void theOperatorMayAllowMore(String address, boolean allowed) throws UnknownHostException {
        assertThat(AddressRule.allowing(List.of("10.1.0.0/16", "::1")).allows(InetAddress.getByName(address)))
                .isEqualTo(allowed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"intranet", "10.0.0.0/33", "10.0.0.0/x", ""})
    void aWrongRangeIsNamed(String range) {
        assertThatThrownBy(() -> AddressRule.allowing(List.of(range)))
                .hasMessageContaining("is not an address or a range");
    }
}
