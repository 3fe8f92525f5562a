package org.ciconia.fetch;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.util.IPAddress;
import org.ciconia.identity.problem.InvalidInput;

/** Which addresses a server may contact on an administrator's word: public ones, and those that the operator allows. */
public record AddressRule(List<Range> allowed) {
    public static final AddressRule ANY = allowing(List.of("0.0.0.0/0", "::/0"));

    private static final Range GLOBAL_IPV6 = Range.parse("2000::/3");
    private static final Range NAT64 = Range.parse("64:ff9b::/96");

    /** From IANA's registries of special-purpose addresses. */
    private static final List<Range> SPECIAL = Stream.of(
                    "0.0.0.0/8",
                    "10.0.0.0/8",
                    "100.64.0.0/10",
                    "127.0.0.0/8",
                    "169.254.0.0/16",
                    "172.16.0.0/12",
                    "192.0.0.0/24",
                    "192.0.2.0/24",
                    "192.88.99.0/24",
                    "192.168.0.0/16",
                    "198.18.0.0/15",
                    "198.51.100.0/24",
                    "203.0.113.0/24",
                    "224.0.0.0/3",
                    "2001::/23",
                    "2001:db8::/32",
                    "2002::/16",
                    "3fff::/20")
            .map(Range::parse)
            .toList();

    public record Range(int bytes, BigInteger prefix, int hostBits) {
        static Range parse(String text) {
            String[] parts = text.strip().split("/", 2);
            try {
                if (IPAddress.isValid(parts[0])) {
                    byte[] address = InetAddress.getByName(parts[0]).getAddress();
                    int hostBits = parts.length == 1 ? 0 : 8 * address.length - Integer.parseUnsignedInt(parts[1]);
                    if (hostBits >= 0) {
                        return new Range(address.length, new BigInteger(1, address).shiftRight(hostBits), hostBits);
                    }
                }
                throw new UnknownHostException(text);
            } catch (UnknownHostException | NumberFormatException e) {
                throw new InvalidInput("'" + text + "' is not an address or a range such as 10.1.0.0/16", e);
            }
        }

        boolean holds(byte[] address) {
            return address.length == bytes
                    && new BigInteger(1, address).shiftRight(hostBits).equals(prefix);
        }
    }

    public static AddressRule allowing(List<String> ranges) {
        return new AddressRule(ranges.stream().map(Range::parse).toList());
    }

    public boolean allows(InetAddress address) {
        return allows(address.getAddress());
    }

    private boolean allows(byte[] address) {
        if (allowed.stream().anyMatch(range -> range.holds(address))) {
            return true;
        }
        // On an IPv6-only network, NAT64 reaches an IPv4 address under this prefix, so the rule applies to that
        // address.
        if (NAT64.holds(address)) {
            return allows(Arrays.copyOfRange(address, 12, 16));
        }
        return (address.length == 4 || GLOBAL_IPV6.holds(address))
                && SPECIAL.stream().noneMatch(range -> range.holds(address));
    }
}
