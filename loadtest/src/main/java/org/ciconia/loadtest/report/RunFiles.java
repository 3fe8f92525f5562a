package org.ciconia.loadtest.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.ciconia.common.CommandFailure;
import org.ciconia.loadtest.measure.Load;
import org.ciconia.loadtest.measure.Sample;
import org.ciconia.loadtest.measure.Step;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** A run on disk: every sample in samples.csv, and the rest in run.json. */
public final class RunFiles {
    public static final String RUN = "run.json";
    public static final String SAMPLES = "samples.csv";
    private static final int FORMAT = 1;
    private static final CSVFormat CSV = CSVFormat.RFC4180
            .builder()
            .setHeader("step", "phase", "family", "offered", "plannedSeconds", "lagMs", "timeMs", "failure")
            .get();

    /** @param id tells two generators' files from two copies of one */
    record Stored(int format, String id, Run run) {}

    private RunFiles() {}

    public static void write(Run run, Path folder) throws IOException {
        List<Step> bare = run.steps().stream()
                .map(step -> new Step(step.load(), List.of(), step.hops(), step.usage()))
                .toList();
        JsonMapper.shared()
                .writeValue(
                        folder.resolve(RUN),
                        new Stored(FORMAT, UUID.randomUUID().toString(), run.with(bare)));
        try (CSVPrinter csv = CSV.print(folder.resolve(SAMPLES), UTF_8)) {
            for (int i = 0; i < run.steps().size(); i++) {
                Load load = run.steps().get(i).load();
                for (Sample sample : run.steps().get(i).samples()) {
                    csv.printRecord(
                            i,
                            load.phase().label(),
                            load.mix().name(),
                            fixed(load.rate(), 3),
                            fixed(sample.planned(), 6),
                            fixed(1000 * sample.lag(), 3),
                            fixed(1000 * sample.time(), 3),
                            sample.failure());
                }
            }
        }
    }

    static Stored read(Path folder) {
        try (CSVParser csv = CSVParser.parse(
                folder.resolve(SAMPLES),
                UTF_8,
                CSV.builder().setSkipHeaderRecord(true).get())) {
            Stored stored = JsonMapper.shared().readValue(folder.resolve(RUN), Stored.class);
            if (stored.format() != FORMAT) {
                throw new CommandFailure(folder + " was written by a later version of Ciconia.");
            }
            List<Step> steps = stored.run().steps().stream()
                    .map(step -> new Step(step.load(), new ArrayList<>(), step.hops(), step.usage()))
                    .toList();
            csv.forEach(row ->
                    steps.get(Integer.parseInt(row.get("step"))).samples().add(sample(row)));
            return new Stored(FORMAT, stored.id(), stored.run().with(steps));
        } catch (IOException
                | UncheckedIOException
                | JacksonException
                | IllegalArgumentException
                | IndexOutOfBoundsException e) {
            throw new CommandFailure(
                    folder + " does not hold run.json and samples.csv as a run wrote them: " + e + ".", e);
        }
    }

    private static Sample sample(CSVRecord row) {
        return new Sample(
                Double.parseDouble(row.get("plannedSeconds")),
                Double.parseDouble(row.get("lagMs")) / 1000,
                Double.parseDouble(row.get("timeMs")) / 1000,
                row.get("failure").isEmpty() ? null : row.get("failure"));
    }

    private static String fixed(double value, int decimals) {
        return BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_EVEN)
                .toPlainString();
    }
}
