package org.ciconia.net.campaign;

import java.util.List;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Durations;
import org.ciconia.net.responder.TrialRequest;
import org.ciconia.net.results.Trial;
import org.ciconia.net.results.Way;

/** The default is the published campaign: every hour for a day, eight parts of five minutes. */
public record Plan(int rounds, String every, String each, List<Trial.Test> tests, double udpMbps) {
    private static final List<Trial.Test> TESTS = List.of(Trial.Test.TCP, Trial.Test.UDP, Trial.Test.PING);
    public static final Plan PUBLISHED = new Plan(24, "1h", "5m", TESTS, 1);
    public static final Plan QUICK = new Plan(1, "1h", "6s", TESTS, 1);

    public Plan {
        CommandFailure.unless(rounds >= 1 && rounds <= 10_000, "rounds must be from 1 to 10,000.");
        CommandFailure.unless(every != null && each != null && tests != null, "every, each and tests need a value.");
        Durations.wholeSeconds(every);
        long seconds = Durations.wholeSeconds(each).toSeconds();
        CommandFailure.unless(seconds >= 1 && seconds <= TrialRequest.MOST_SECONDS, "each must be from 1s to 1h.");
        CommandFailure.unless(
                !tests.isEmpty()
                        && tests.stream()
                                .allMatch(test -> test != null
                                        && List.of("TCP", "UDP", "PING").contains(test.name())),
                "tests must be some of tcp, udp and ping.");
        CommandFailure.unless(udpMbps >= 0.01 && udpMbps <= 100_000, "udp-mbps must be from 0.01 to 100,000.");
    }

    List<Trial> trials(int round, int ip) {
        return tests.stream()
                .distinct()
                .flatMap(test -> (test == Trial.Test.PING ? Way.EACH : List.of(Way.values()))
                        .stream()
                                .map(way -> Trial.of(test, way, ip)
                                        .inRound(round)
                                        .at(test == Trial.Test.UDP ? udpMbps : 0)))
                .toList();
    }

    public String words() {
        return rounds + " × " + trials(0, 6).size() + " parts of " + each + (rounds > 1 ? ", every " + every : "")
                + ": " + tests + (tests.contains(Trial.Test.UDP) ? ", UDP at " + udpMbps + " Mbit/s" : "");
    }
}
