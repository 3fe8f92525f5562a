package org.ciconia.net.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.ciconia.command.Waiting;
import org.ciconia.common.CommandFailure;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A run's folder: {@code run.json}, and a line in {@code readings.jsonl} as soon as each trial ends. */
public final class Journal implements AutoCloseable {
    private static final String RUN = "run.json";
    private static final String READINGS = "readings.jsonl";
    private static final JsonMapper JSON = JsonMapper.shared();

    private final FileChannel file;
    private final Consumer<String> progress;
    private final Map<Trial, Reading> readings = new LinkedHashMap<>();

    public interface Measurement {
        Figures take() throws IOException;
    }

    /** Begins the run in this folder, or goes on with it. */
    public Journal(Path folder, Run run, Consumer<String> progress) throws IOException {
        this.progress = progress;
        if (Files.exists(folder.resolve(RUN))) {
            CommandFailure.unless(
                    runIn(folder).equals(run),
                    folder + " holds another run: " + runIn(folder).setUp()
                            + ". Give the same options to resume it, or another --out.");
        } else {
            Files.writeString(
                    Files.createDirectories(folder).resolve(RUN),
                    JSON.writerWithDefaultPrettyPrinter().writeValueAsString(run));
        }
        String whole = wholeLines(folder);
        // In a series over time, a failure is a result and is kept. In other runs it is tried again.
        boolean overTime = run.kind() == Run.Kind.CAMPAIGN || run.kind() == Run.Kind.PROBE;
        parse(whole, folder).stream()
                .filter(reading -> reading.worked() || overTime)
                .forEach(reading -> readings.put(reading.trial(), reading));
        file = FileChannel.open(folder.resolve(READINGS), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        CommandFailure.unless(file.tryLock() != null, "another command is writing to " + folder + ".");
        file.truncate(whole.getBytes(UTF_8).length).position(file.size());
        if (!readings.isEmpty()) {
            progress.accept("Resuming after " + readings.size() + " readings.");
        }
    }

    public static Run runIn(Path folder) {
        CommandFailure.unless(
                Files.exists(folder.resolve(RUN)),
                folder + " holds no run. Files of iperf3 and ping need 'net import' first.");
        try {
            JsonNode run = JSON.readTree(folder.resolve(RUN));
            CommandFailure.unless(
                    run.path("format").asInt(0) == Run.FORMAT,
                    folder + " is not in a format that this release of 'net' knows.");
            return JSON.treeToValue(run, Run.class);
        } catch (JacksonException e) {
            throw new CommandFailure(folder.resolve(RUN) + " is damaged: " + e.getOriginalMessage(), e);
        }
    }

    public static Readings readingsIn(Path folder) throws IOException {
        Map<Trial, Reading> latest = new LinkedHashMap<>();
        parse(wholeLines(folder), folder).forEach(reading -> latest.put(reading.trial(), reading));
        return new Readings(List.copyOf(latest.values()));
    }

    public Readings readings() {
        return new Readings(List.copyOf(readings.values()));
    }

    public boolean has(Trial trial) {
        return readings.containsKey(trial);
    }

    public Reading take(Trial trial, Measurement measurement) {
        return take(trial, Instant.now(), measurement);
    }

    /** Returns the trial's reading if the journal has one, and otherwise measures and records it. */
    public Reading take(Trial trial, Instant at, Measurement measurement) {
        Reading reading = readings.get(trial);
        if (reading == null) {
            try {
                reading = new Reading(trial, at, null, measurement.take());
            } catch (IOException | CommandFailure e) {
                reading =
                        new Reading(trial, at, Objects.requireNonNullElse(e.getMessage(), e.toString()), Figures.NONE);
                // Ctrl-C ends the tool just before it ends us. The pause keeps that from being recorded as a failure.
                Waiting.pause(500);
            }
            add(reading);
        }
        return reading;
    }

    public void add(Reading reading) {
        try {
            file.write(UTF_8.encode(JSON.writeValueAsString(reading) + "\n"));
            file.force(false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        readings.put(reading.trial(), reading);
        progress.accept("  " + reading.trial().words() + ": "
                + (reading.worked()
                        ? reading.figures().values().entrySet().stream()
                                .limit(4)
                                .map(value -> value.getKey().key() + " " + Figures.format(value.getValue()))
                                .collect(Collectors.joining(", "))
                        : "FAILED, " + reading.failure()));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** A run that was killed may have left half a line. */
    private static String wholeLines(Path folder) throws IOException {
        String text = Files.exists(folder.resolve(READINGS))
                ? new String(Files.readAllBytes(folder.resolve(READINGS)), UTF_8)
                : "";
        return text.substring(0, text.lastIndexOf('\n') + 1);
    }

    private static List<Reading> parse(String lines, Path folder) {
        try {
            return JSON.readerFor(Reading.class).<Reading>readValues(lines).readAll();
        } catch (JacksonException e) {
            throw new CommandFailure(folder.resolve(READINGS) + " is damaged: " + e.getMessage(), e);
        }
    }
}
