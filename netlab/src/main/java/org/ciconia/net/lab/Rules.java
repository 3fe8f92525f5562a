package org.ciconia.net.lab;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The link's queues and nftables rules, as shell scripts. The middle router's interface {@code toB} leads to site B. */
final class Rules {
    /** This is the size of a full Ethernet frame divided by the TCP payload that it carries under IPv6. */
    private static final double FRAMING = 1514 / 1428.0;

    private static final int RULES_PER_FAMILY = 25;

    private static final int USUAL_PAYLOAD = 1200;

    private Rules() {}

    /** The queue holds a round trip's worth, as TCP needs to fill the link. */
    static String queues(LinkProfile profile, int hour) {
        LinkProfile.Busy busy = profile.busy();
        double share = busy != null && busy.hours().contains(hour) ? busy.share() : 1;
        return Map.of("toB", profile.aToB(), "toA", profile.bToA()).entrySet().stream()
                .filter(way -> way.getValue().mbps() > 0)
                .map(way -> {
                    long bits = Math.round(way.getValue().mbps() * share * FRAMING * 1e6);
                    return "tc -n middle qdisc replace dev " + way.getKey() + " root tbf rate " + bits + " burst "
                            + Math.max(4000, bits / 8 / 200) + " latency " + Math.round(Math.max(30, profile.rttMs()))
                            + "ms\n";
                })
                .collect(Collectors.joining());
    }

    static String faults(LinkProfile profile) {
        return loss("toB", profile.aToB())
                + loss("toA", profile.bToA())
                + limiter("gateway-a", profile.aToB().limiter())
                + limiter("gateway-b", profile.bToA().limiter());
    }

    /** No rule matches the test's traffic, so each packet is checked against all of them. */
    static String firewall() {
        return chain(
                "middle",
                "firewall",
                "forward",
                "",
                "ct state invalid counter\n"
                        + IntStream.rangeClosed(1, RULES_PER_FAMILY)
                                .mapToObj(i ->
                                        "ip saddr 198.19.0." + i + " drop\nip6 saddr 2001:db8:ffff::" + i + " drop\n")
                                .collect(Collectors.joining()));
    }

    private static String loss(String device, LinkProfile.Direction way) {
        long perMillion = Math.round(way.lossPercent() * 1e4);
        return perMillion == 0
                ? ""
                : chain(
                        "middle",
                        device,
                        "forward",
                        "",
                        "oifname " + device + " numgen random mod 1000000 <= " + (perMillion - 1) + " drop");
    }

    /** nftables' own limit in bytes lets a whole second through at once, so neither kind uses it. */
    private static String limiter(String gateway, LinkProfile.@Nullable Limiter limiter) {
        if (limiter == null) {
            return "";
        }
        UnaryOperator<String> forItsTraffic = action -> matches(limiter.traffic()).stream()
                .map(match -> "oifname out " + match + " " + action + "\n")
                .collect(Collectors.joining());
        long bits = Math.round(limiter.mbps() * 1e6);
        if (limiter.kind() == LinkProfile.Limiter.Kind.POLICER) {
            // A policer is built as a traffic class that has no room to queue.
            String tc = "tc -n " + gateway + " ";
            return tc + "qdisc add dev out root handle 1: htb\n" + tc
                    + "class add dev out parent 1: classid 1:1 htb quantum 1514 rate " + bits + " burst "
                    + bits / 8 / 20 + " cburst " + bits / 8 / 20 + "\n" + tc
                    + "qdisc add dev out parent 1:1 pfifo limit 1\n"
                    + chain(gateway, "limiter", "postrouting", "", forItsTraffic.apply("meta priority set 1:1"));
        }
        long packets = Math.max(1, bits / 8 / USUAL_PAYLOAD);
        return chain(
                gateway,
                "limiter",
                "postrouting",
                "set punished { type nf_proto; flags dynamic, timeout; timeout 500ms; }",
                forItsTraffic.apply("limit rate over " + packets + "/second burst " + (10 + packets / 10)
                                + " packets update @punished { meta nfproto }")
                        + forItsTraffic.apply("meta nfproto @punished numgen random mod 100 < 95 drop"));
    }

    private static String chain(String namespace, String table, String hook, String sets, String rules) {
        return "ip netns exec " + namespace + " nft -f - <<'END'\ntable inet " + table + " {\n" + sets
                + "\nchain rules { type filter hook " + hook + " priority 0;\n" + rules + "\n}\n}\nEND\n";
    }

    private static List<String> matches(LinkProfile.Limiter.Traffic traffic) {
        return switch (traffic) {
            case ALL -> List.of("");
            case TCP -> List.of("meta l4proto tcp");
            case UDP -> List.of("meta l4proto udp");
            case IPV6 -> List.of("meta nfproto ipv6");
            case IPSEC -> List.of("meta l4proto { esp, ah }", "udp dport 4500");
        };
    }
}
