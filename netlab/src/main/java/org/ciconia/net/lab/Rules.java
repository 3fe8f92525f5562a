package org.ciconia.net.lab;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.Map;

/** The middle router's queues and nftables rules. Its interface {@code toB} leads to site B. */
final class Rules {
    /** A full Ethernet frame, over the TCP payload in it under IPv6. */
    private static final double FRAMING = 1514 / 1428.0;
    private static final int RULES_PER_FAMILY = 25;

    private Rules() {}

    /** The queue holds a round trip's worth, as TCP needs to fill the link. */
    static String queues(LinkProfile profile, int hour) {
        LinkProfile.Busy busy = profile.busy();
        double share = busy != null && busy.hours().contains(hour) ? busy.share() : 1;
        return Map.of("toB", profile.aToB(), "toA", profile.bToA()).entrySet().stream().filter(way -> way.getValue().mbps() > 0).map(way -> {
            long bits = Math.round(way.getValue().mbps() * share * FRAMING * 1e6);
            return "tc -n middle qdisc replace dev " + way.getKey() + " root tbf rate " + bits + " burst " + Math.max(4000, bits / 8 / 200) + " latency " + Math.round(Math.max(30, profile.rttMs())) + "ms\n";
        }).collect(Collectors.joining());
    }

    static String link(LinkProfile profile) {
        return "add table inet link\nadd chain inet link path { type filter hook forward priority 0; }\n" + direction("toB", profile.aToB()) + direction("toA", profile.bToA());
    }

    /** None of them matches, so each packet passes them all. */
    static String firewall() {
        return "add table inet firewall\nadd chain inet firewall rules { type filter hook forward priority 10; }\nadd rule inet firewall rules ct state invalid counter\n"
                + IntStream.rangeClosed(1, RULES_PER_FAMILY).mapToObj(i -> "add rule inet firewall rules ip saddr 198.19.0." + i + " drop\nadd rule inet firewall rules ip6 saddr 2001:db8:ffff::" + i + " drop\n").collect(Collectors.joining());
    }

    private static String direction(String device, LinkProfile.Direction way) {
        String rule = "add rule inet link path oifname " + device;
        // Loss begins once the lab stands, and spares nothing.
        String loss = way.lossPercent() == 0 ? "" : rule + " numgen random mod 1000000 <= " + Math.max(0, Math.round(way.lossPercent() * 1e4) - 1) + " drop\n";
        LinkProfile.Limiter limiter = way.limiter();
        if (limiter == null) {
            return loss;
        }
        long bytes = Math.round(limiter.mbps() * 1e6 / 8);
        String matching = rule + " " + match(limiter.traffic());
        // nftables adds a second's worth to every burst. A bucket for each packet size of a twentieth keeps it short.
        String over = matching + " limit rate over " + bytes + " bytes/second";
        if (limiter.kind() == LinkProfile.Limiter.Kind.POLICER) {
            return loss + over + " drop\n";
        }
        return loss + "add set inet link " + device + " { type nf_proto; flags dynamic, timeout; timeout 500ms; }\n"
                + over + " update @" + device + " { meta nfproto }\n" + matching + " meta nfproto @" + device + " numgen random mod 100 < 95 drop\n";
    }

    private static String match(LinkProfile.Limiter.Traffic traffic) {
        return switch (traffic) {
            case ALL -> "";
            case TCP -> "meta l4proto tcp";
            case UDP -> "meta l4proto udp";
            case IPV6 -> "meta nfproto ipv6";
            case IPSEC -> "meta mark 50";
        };
    }
}
