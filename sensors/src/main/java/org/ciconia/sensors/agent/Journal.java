package org.ciconia.sensors.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.sensors.readings.QuarterHours;
import org.ciconia.sensors.ultimeter.Observation;
import org.jspecify.annotations.Nullable;

/** Observations of one boot that share a dating. They are stamped with the uptime, so it may be settled later. */
final class Journal {
    private static final long FILE_MILLIS = QuarterHours.LENGTH.toMillis();
    private static final long FORCE_MILLIS = 60_000;
    private static final String FILES = "-?\\d{1,12}\\.csv";
    /** The last comma shows that a power cut did not shorten the line. */
    private static final Pattern LINE =
            Pattern.compile("(-?\\d{1,18}),%1$s,%1$s,(\\d{1,3})?,%1$s,%1$s,".formatted("(-?\\d+\\.\\d+)?"));

    private final Path folder;
    private volatile Dating dating;
    private boolean datingSaved;
    private long forceAt = Long.MIN_VALUE;

    /**
     * @param bootMillis when the uptime was zero
     * @param confirmed whether that comes from the server, or is the board's own guess
     */
    record Dating(long bootMillis, boolean confirmed) {}

    /** Writes nothing, so that an agent on a full disk can start and deliver. */
    Journal(Path folder, Dating unlessSaved) throws IOException {
        this.folder = folder;
        Optional<Dating> saved = DurableFiles.read(datingFile(), Dating.class);
        dating = saved.orElse(unlessSaved);
        datingSaved = saved.isPresent();
    }

    Path folder() {
        return folder;
    }

    Dating dating() {
        return dating;
    }

    /** It holds even if it cannot be saved, which the next observation tries again. */
    void date(Dating better) throws IOException {
        dating = better;
        datingSaved = false;
        DurableFiles.write(datingFile(), better);
        datingSaved = true;
    }

    Instant timeAt(long uptime) {
        return Instant.ofEpochMilli(dating.bootMillis() + uptime);
    }

    /** It survives the process at once. It is forced to disk only once a minute, to spare a memory card. */
    void append(long uptime, Observation seen) throws IOException {
        if (!datingSaved) {
            date(dating);
        }
        String line = String.join(
                ",",
                "\n" + uptime,
                text(seen.wind()),
                text(seen.peak()),
                Objects.toString(seen.peakDirection(), ""),
                text(seen.temperature()),
                text(seen.chillWind()),
                "");
        Path file = folder.resolve(Math.floorDiv(uptime, FILE_MILLIS) + ".csv");
        Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        if (uptime >= forceAt) {
            DurableFiles.force(file, StandardOpenOption.WRITE);
            forceAt = uptime + FORCE_MILLIS;
        }
    }

    /** Adds each observation to the tally of its quarter hour. */
    void addTo(Map<Instant, Tally> quarters) throws IOException {
        for (Path file : DurableFiles.list(folder, FILES)) {
            try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
                lines.map(LINE::matcher).filter(Matcher::matches).forEach(line -> {
                    Instant time = timeAt(Long.parseLong(line.group(1)));
                    Integer direction = line.group(4) == null ? null : Integer.valueOf(line.group(4));
                    quarters.computeIfAbsent(QuarterHours.startOf(time), start -> new Tally())
                            .add(new Observation(
                                    number(line, 2), number(line, 3), direction, number(line, 5), number(line, 6)));
                });
            }
        }
    }

    /** Returns whether nothing is left. */
    boolean forgetBefore(Instant time) throws IOException {
        for (Path file : DurableFiles.list(folder, FILES)) {
            long number = Long.parseLong(String.valueOf(file.getFileName()).replace(".csv", ""));
            if (!timeAt((number + 1) * FILE_MILLIS).isAfter(time)) {
                Files.delete(file);
            }
        }
        return DurableFiles.list(folder, FILES).isEmpty();
    }

    void delete() throws IOException {
        for (Path file : DurableFiles.list(folder, ".*")) {
            Files.delete(file);
        }
        Files.delete(folder);
    }

    private Path datingFile() {
        return folder.resolve("dating.json");
    }

    private static String text(@Nullable Double value) {
        return value == null ? "" : String.format(Locale.ROOT, "%.3f", value);
    }

    private static @Nullable Double number(Matcher line, int group) {
        return line.group(group) == null ? null : Double.valueOf(line.group(group));
    }
}
