package org.ciconia.net.firewall;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.ciconia.common.CommandFailure;
import org.ciconia.net.tools.Tool;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Builds Ethernet frames that carry UDP to site B, for tcpreplay.
 *
 * @param ethernet the next hop's address, then ours
 */
record Frames(String device, String ethernet, InetAddress source, InetAddress target) {
    private static final int UDP = 17;
    private static final int HOP_BY_HOP = 0;
    private static final int DESTINATION = 60;
    private static final int FRAGMENT = 44;
    private static final int ETHERNET_AND_CHECKSUM = 18;

    /** One extension header of eight bytes. Option 0x1e is for experiments, and is skipped by whoever does not know it. */
    enum Extension {
        NONE(UDP, ""),
        HOP(HOP_BY_HOP, "010400000000"),
        DESTINATION_OPTIONS(DESTINATION, "010400000000"),
        ATOMIC_FRAGMENT(FRAGMENT, "000000000001"),
        HOP_ONCE(HOP_BY_HOP, "1e0001020000"),
        HOP_TWICE(HOP_BY_HOP, "1e001e000100"),
        DESTINATION_ONCE(DESTINATION, "1e0001020000"),
        DESTINATION_TWICE(DESTINATION, "1e001e000100");

        private final int type;
        private final String content;

        Extension(int type, String content) {
            this.type = type;
            this.content = content;
        }

        byte[] bytes() {
            return HexFormat.of().parseHex(content.isEmpty() ? "" : "1100" + content);
        }
    }

    /** Takes the route that the kernel would. The next hop must be in its neighbour cache from recent traffic. */
    static Frames toward(InetAddress target) throws IOException {
        JsonNode route = ip("route", "get", target.getHostAddress());
        String device = route.path("dev").asString();
        String gateway = route.path("gateway").asString(target.getHostAddress());
        JsonNode neighbour = ip("neighbour", "show", "dev", device, gateway);
        String nextHop = neighbour.path("lladdr").asString("");
        CommandFailure.unless(
                !nextHop.isEmpty(),
                "site B is not reached over Ethernet, but through " + device
                        + ". The firewall test sends Ethernet frames.");
        return new Frames(
                device,
                nextHop + ":" + ip("link", "show", device).path("address").asString(),
                InetAddress.getByName(route.path("prefsrc").asString()),
                target);
    }

    private static JsonNode ip(String... arguments) throws IOException {
        String output = Tool.outputOf(Tool.IP.with("-json", List.of(arguments)), Duration.ofSeconds(10));
        CommandFailure.unless(output.startsWith("["), "ip: " + output.strip());
        return JsonMapper.shared().readTree(output).path(0);
    }

    /** @param size on the wire, with the Ethernet header and checksum */
    byte[] frame(int size, Extension extension, int port) {
        int packet = size - ETHERNET_AND_CHECKSUM;
        ByteBuffer frame =
                ByteBuffer.allocate(size - 4).put(HexFormat.ofDelimiter(":").parseHex(ethernet));
        if (target instanceof Inet6Address) {
            frame.putShort((short) 0x86dd)
                    .putInt(6 << 28)
                    .putShort((short) (packet - 40))
                    .put((byte) extension.type)
                    .put((byte) 64)
                    .put(source.getAddress())
                    .put(target.getAddress())
                    .put(extension.bytes());
        } else {
            frame.putShort((short) 0x0800)
                    .putShort((short) 0x4500)
                    .putShort((short) packet)
                    .putInt(0x4000)
                    .put((byte) 64)
                    .put((byte) UDP)
                    .putShort((short) 0)
                    .put(source.getAddress())
                    .put(target.getAddress());
            frame.putShort(24, checksum(Arrays.copyOfRange(frame.array(), 14, 34)));
        }
        short length = (short) frame.remaining();
        byte[] udp = ByteBuffer.allocate(6)
                .putShort((short) port)
                .putShort((short) port)
                .putShort(length)
                .array();
        // The payload is zeros, which add nothing to the sum.
        short sum = checksum(ByteBuffer.allocate(48)
                .put(source.getAddress())
                .put(target.getAddress())
                .putShort((short) UDP)
                .putShort(length)
                .put(udp)
                .array());
        return frame.put(udp).putShort(sum == 0 ? -1 : sum).array();
    }

    static byte[] pcap(List<byte[]> frames) {
        ByteBuffer file = ByteBuffer.allocate(
                24 + frames.stream().mapToInt(frame -> 16 + frame.length).sum());
        file.putInt(0xa1b2c3d4)
                .putShort((short) 2)
                .putShort((short) 4)
                .putLong(0)
                .putInt(65_535)
                .putInt(1);
        frames.forEach(frame ->
                file.putLong(0).putInt(frame.length).putInt(frame.length).put(frame));
        return file.array();
    }

    private static short checksum(byte[] bytes) {
        int sum = ByteBuffer.wrap(bytes).asCharBuffer().chars().sum();
        sum = (sum & 0xffff) + (sum >>> 16);
        return (short) ~(sum + (sum >>> 16));
    }
}
