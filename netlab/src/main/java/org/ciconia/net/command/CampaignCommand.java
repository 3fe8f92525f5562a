package org.ciconia.net.command;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.ciconia.net.YamlFiles;
import org.ciconia.net.campaign.Campaign;
import org.ciconia.net.campaign.Plan;
import org.ciconia.net.results.Run;
import org.ciconia.net.tools.Tool;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "campaign",
        description = "TCP, UDP and ping each way, round after round. Without --quick or --plan it takes a day.")
final class CampaignCommand extends ExperimentCommand {
    @Option(names = "--plan", paramLabel = "FILE", description = "YAML with rounds, every, each, tests and udp-mbps.")
    private @Nullable Path file;

    @Override
    Experiment experiment() throws IOException {
        Plan usual = quick ? Plan.QUICK : Plan.PUBLISHED;
        Plan plan = file == null ? usual : YamlFiles.over(usual, file, Plan.class);
        return new Experiment(
                Run.Kind.CAMPAIGN,
                plan.words()
                        + (inLab() && plan.rounds() > 1
                                ? ". The lab does not wait between rounds, so the hours are simulated"
                                : ""),
                List.of(Tool.IPERF3, Tool.PING),
                0,
                (remote, journal, lab) -> {
                    Campaign campaign = new Campaign(remote, journal, plan, Clock.systemUTC());
                    if (lab.isPresent()) {
                        campaign.runWithoutWaiting(lab.get()::setHour);
                    } else {
                        campaign.run(context::progress);
                    }
                });
    }
}
