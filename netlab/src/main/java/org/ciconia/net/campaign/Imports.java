package org.ciconia.net.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Trial;
import org.ciconia.net.results.Way;
import org.ciconia.net.tools.IperfOutput;
import org.ciconia.net.tools.Ping;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads what iperf3 and ping wrote elsewhere. */
public final class Imports {
    private static final int MOST_BYTES = 64 << 20;
    private static final Pattern IPV4_REPLY = Pattern.compile("from (\\S+ \\()?\\d+\\.\\d+\\.");
    private static final Pattern PING_TIME = Pattern.compile("(?m)^\\[(\\d{9,11})[.,]\\d+]");

    private Imports() {}

    /** A file may hold several runs of one tool. Each is a round of its own. */
    public static List<Reading> read(List<Path> files, boolean fromB) throws IOException {
        List<Reading> all = new ArrayList<>();
        for (Path file : files) {
            CommandFailure.unless(
                    Files.isRegularFile(file) && Files.size(file) <= MOST_BYTES,
                    file + " must be a file of at most 64 MiB.");
            String text = new String(Files.readAllBytes(file), UTF_8);
            Instant saved = Files.getLastModifiedTime(file).toInstant();
            List<Reading> found = Ping.wrote(text) ? pings(text, saved) : iperfTests(file, text, saved);
            CommandFailure.unless(!found.isEmpty(), file + " is the output of neither 'iperf3 -J' nor ping, in UTF-8.");
            all.addAll(found);
        }
        all.sort(Comparator.comparing(Reading::at));
        return IntStream.range(0, all.size())
                .mapToObj(round -> placed(all.get(round), round, fromB))
                .toList();
    }

    private static List<Reading> pings(String text, Instant saved) {
        return Stream.of(text.split("(?m)^(?=PING )"))
                .filter(Ping::wrote)
                .map(output -> ping(output, saved))
                .toList();
    }

    private static Reading ping(String output, Instant saved) {
        Matcher time = PING_TIME.matcher(output);
        Instant at = time.find() ? Instant.ofEpochSecond(Long.parseLong(time.group(1))) : saved;
        int ip = IPV4_REPLY.matcher(output).find() ? 4 : 6;
        return reading(Trial.of(Trial.Test.PING, Way.A_TO_B, ip), at, () -> Ping.read(output));
    }

    private static List<Reading> iperfTests(Path file, String text, Instant saved) {
        try {
            // iperf3 may write warnings between its JSON documents.
            String documents = text.contains("{")
                    ? text.substring(text.indexOf('{')).replaceAll("(?m)^(iperf3|warning):.*", "")
                    : "";
            return JsonMapper.shared().readerFor(JsonNode.class).<JsonNode>readValues(documents).readAll().stream()
                    .filter(json -> json.has("start"))
                    .map(IperfOutput::new)
                    .map(test -> reading(test.trial(), test.began().orElse(saved), test::figures))
                    .toList();
        } catch (JacksonException e) {
            throw new CommandFailure(file + " is not whole JSON: " + e.getOriginalMessage(), e);
        }
    }

    private static Reading reading(Trial trial, Instant at, Supplier<Figures> figures) {
        try {
            return new Reading(trial, at, null, figures.get());
        } catch (CommandFailure e) {
            return new Reading(trial, at, e.getMessage(), Figures.NONE);
        }
    }

    private static Reading placed(Reading reading, int round, boolean fromB) {
        Trial trial = reading.trial();
        CommandFailure.unless(
                !fromB || trial.way() != Way.BOTH, "--from-b cannot turn round a test in both directions.");
        Way way = !fromB ? trial.way() : trial.way() == Way.A_TO_B ? Way.B_TO_A : Way.A_TO_B;
        return new Reading(
                Trial.of(trial.test(), way, trial.ip()).inRound(round),
                reading.at(),
                reading.failure(),
                reading.figures());
    }
}
