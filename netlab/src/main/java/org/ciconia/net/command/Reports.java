package org.ciconia.net.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.ciconia.common.CommandFailure;
import org.ciconia.net.campaign.CampaignAnalysis;
import org.ciconia.net.firewall.FirewallAnalysis;
import org.ciconia.net.lab.LoginAnalysis;
import org.ciconia.net.probe.ProbeAnalysis;
import org.ciconia.net.report.Analysis;
import org.ciconia.net.report.Comparison;
import org.ciconia.net.report.Report;
import org.ciconia.net.results.Journal;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Run;
import org.ciconia.net.sweep.LossFree;
import org.ciconia.net.sweep.SweepAnalysis;

/** From a folder of results to its report. */
public final class Reports {
    private Reports() {}

    public record Written(Report report, Path page) {}

    public static Written of(Path folder) throws IOException {
        Run run = Journal.runIn(folder);
        Readings readings = Journal.readingsIn(folder);
        Report report =
                Report.of(run.kind().name().toLowerCase(Locale.ROOT), run.setUp(), analysis(run, readings), readings);
        return new Written(report, report.write(folder, readings));
    }

    public static Written comparing(List<Path> folders, Path out) throws IOException {
        CommandFailure.unless(Files.notExists(out.resolve("run.json")), out + " holds a run. Name another --out.");
        List<Comparison.Side> sides = new ArrayList<>();
        Map<String, String> setUp = new LinkedHashMap<>();
        for (Path folder : folders) {
            Run stored = Journal.runIn(folder);
            boolean ambiguous = folders.stream()
                            .filter(other -> Journal.runIn(other).name().equals(stored.name()))
                            .count()
                    > 1;
            Run run = ambiguous
                    ? stored.named(
                            String.valueOf(folder.toAbsolutePath().normalize().getFileName()))
                    : stored;
            Readings readings = Journal.readingsIn(folder);
            sides.add(new Comparison.Side(run, readings, analysis(run, readings).summary()));
            setUp.put(
                    sides.size() + ": " + run.name(),
                    String.join("; ", run.setUp().values()));
        }
        Readings all = new Readings(
                sides.stream().flatMap(side -> side.readings().all().stream()).toList());
        Report report = Report.of("compare", setUp, new Comparison(sides), all);
        return new Written(report, report.write(out, all));
    }

    private static Analysis analysis(Run run, Readings readings) {
        return switch (run.kind()) {
            case CAMPAIGN -> new CampaignAnalysis(readings, ZoneId.of(run.zone()));
            case SWEEP -> new SweepAnalysis(readings, new LossFree(run.tolerance()));
            case PROBE -> new ProbeAnalysis(readings);
            case FIREWALL -> new FirewallAnalysis(readings, new LossFree(run.tolerance()));
            case LOGIN -> new LoginAnalysis(readings);
        };
    }
}
