package org.ciconia.net.tools;

import java.time.Instant;
import java.util.Optional;
import org.ciconia.common.CommandFailure;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Trial;
import org.ciconia.net.results.Way;
import tools.jackson.databind.JsonNode;

/** One test in the output of {@code iperf3 -J}. Rates are the receiver's, since the sender counts what it has only buffered. */
public record IperfOutput(JsonNode json) {
    private static final String BACK = "_bidir_reverse";

    public Trial trial() {
        JsonNode start = json.at("/start/test_start");
        Way way = json.path("end").has("sum_received" + BACK)
                ? Way.BOTH
                : start.path("reverse").asInt(0) == 1 ? Way.B_TO_A : Way.A_TO_B;
        return Trial.of(
                isUdp() ? Trial.Test.UDP : Trial.Test.TCP,
                way,
                json.at("/start/connected/0/remote_host").asString(":").matches("(::ffff:)?[\\d.]+") ? 4 : 6);
    }

    public Optional<Instant> began() {
        return Optional.of(json.at("/start/timestamp/timesecs"))
                .filter(JsonNode::isNumber)
                .map(seconds -> Instant.ofEpochSecond(seconds.asLong()));
    }

    /** The output is searched for errors, because iperf3 may exit with 0 after one. */
    public Figures figures() {
        CommandFailure.unless(
                !json.has("error"),
                "iperf3: "
                        + json.path("error")
                                .asString("")
                                .replace(
                                        "authorization failed",
                                        "authorization failed. Its version must be before 3.17 at both ends, or at neither"));
        CommandFailure.unless(
                !json.path("start").has("accepted_connection"),
                "this is the output of iperf3's server, which knows only its own half. Give the client's");
        JsonNode end = json.path("end");
        CommandFailure.unless(
                isUdp() || number(end, "/sum_received/bytes") != 0,
                "TCP connected, and then nothing arrived. Large packets may be getting lost");
        CommandFailure.unless(end.has("sum_received") || end.has("sum"), "iperf3 gave no result");
        Figures figures = (isUdp() ? udp(end) : tcp(end))
                .with(
                        Metric.CPU_PERCENT,
                        Math.max(
                                number(end, "/cpu_utilization_percent/host_total"),
                                number(end, "/cpu_utilization_percent/remote_total")));
        JsonNode receiver = trial().way() == Way.B_TO_A
                ? json
                : json.has("server_output_json") ? json.path("server_output_json") : json;
        return figures.overTime(receiver.path("intervals")
                .valueStream()
                .map(interval -> interval.path("sum"))
                .filter(sum -> !sum.path("omitted").asBoolean(false) && number(sum, "/seconds") > 0.5)
                .map(sum -> Math.round(number(sum, "/bits_per_second") / 1e3) / 1e3)
                .toList());
    }

    private Figures tcp(JsonNode end) {
        return Figures.NONE
                .with(Metric.MBPS, number(end, "/sum_received/bits_per_second") / 1e6)
                .with(Metric.MBPS_BACK, number(end, "/sum_received" + BACK + "/bits_per_second") / 1e6)
                .with(Metric.RETRANSMITS, number(end, "/sum_sent/retransmits"))
                .with(Metric.MSS, number(json, "/start/tcp_mss_default"))
                .noting(end.path("sender_tcp_congestion").asString(""));
    }

    private static Figures udp(JsonNode end) {
        // Before version 3.11 there is one sum for both ends.
        JsonNode sent = end.has("sum_sent") ? end.path("sum_sent") : end.path("sum");
        JsonNode received = end.has("sum_received") ? end.path("sum_received") : sent;
        Figures forth = stream(Figures.NONE, sent, received, Metric.MBPS, Metric.SENT, Metric.LOST);
        return stream(
                        forth,
                        end.path("sum_sent" + BACK),
                        end.path("sum_received" + BACK),
                        Metric.MBPS_BACK,
                        Metric.SENT_BACK,
                        Metric.LOST_BACK)
                .with(Metric.SENT_MBPS, number(sent, "/bits_per_second") / 1e6)
                .with(Metric.JITTER_MS, number(received, "/jitter_ms"));
    }

    /** The receiver's own rate is too low by a round trip in its time. It also misses a loss that lasts to the end, for more than a second. */
    private static Figures stream(
            Figures figures, JsonNode sent, JsonNode received, Metric rate, Metric count, Metric loss) {
        double highestSeen = number(received, "/packets");
        double all = number(sent, "/packets");
        double stillOnTheWay = all * Math.min(0.4, 1 / number(sent, "/seconds"));
        double packets = all - highestSeen > stillOnTheWay ? all : highestSeen;
        double lost = Math.max(0, number(received, "/lost_packets")) + packets - highestSeen;
        return figures.with(rate, number(sent, "/bits_per_second") / 1e6 * (1 - lost / packets))
                .with(count, packets)
                .with(loss, lost);
    }

    private boolean isUdp() {
        return json.at("/start/test_start/protocol").asString("").equals("UDP");
    }

    private static double number(JsonNode parent, String pointer) {
        return parent.at(pointer).isNumber() ? parent.at(pointer).asDouble() : Double.NaN;
    }
}
