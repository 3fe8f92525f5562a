package org.ciconia.loadtest.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.ciconia.loadtest.burst.Burst;
import org.ciconia.loadtest.knee.Plan;
import org.ciconia.loadtest.knee.Verdict;
import org.ciconia.loadtest.measure.Conditions;
import org.ciconia.loadtest.measure.HopTime;
import org.ciconia.loadtest.measure.Load;
import org.ciconia.loadtest.measure.Mix;
import org.ciconia.loadtest.measure.Objective;
import org.ciconia.loadtest.measure.Phase;
import org.ciconia.loadtest.measure.Sample;
import org.ciconia.loadtest.measure.Step;
import org.ciconia.loadtest.measure.Usage;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class ReportTest {
    private static final String HOSTILE = "</script><img src=x>, \"quoted\"";

    @TempDir
    Path folder;

    /** Evenly spaced samples whose time follows a queue of this capacity. */
    private static Stream<Step> steps(Mix mix, double capacity) {
        return IntStream.rangeClosed(1, 9).mapToObj(tenth -> {
            double rate = tenth * capacity / 10;
            double time = 1 / (capacity - rate);
            List<Sample> samples = IntStream.range(0, (int) (10 * rate))
                    .mapToObj(i -> new Sample(i / rate, 0, time, i == 0 && tenth == 9 ? HOSTILE : null))
                    .toList();
            int count = samples.size();
            List<HopTime> hops = List.of(
                    new HopTime("steady", "GET /" + HOSTILE, count, 0.005 * count),
                    new HopTime("slow", "POST /x", count, (time - 0.005) * count));
            return new Step(
                    new Load(Phase.MEASURE, mix, rate, 10),
                    samples,
                    hops,
                    new Usage(Map.of("slow", 0.007 * count, "idp-mock", 0.002 * count), 0.5, 0, 0, false, null));
        });
    }

    private final Run run = new Run(
            "login",
            "login",
            List.of(Mix.IPV6, Mix.IPV4),
            new Objective(0.03, 0.01),
            null,
            Map.of(),
            Stream.concat(steps(Mix.IPV6, 100), steps(Mix.IPV4, 50)).toList(),
            List.of(),
            Conditions.ELSEWHERE);

    @Test
    void namesTheKneeTheRatioTheBottleneckAndTheSize() {
        Result result = Result.of(run, 200);

        assertThat(result.knee().rate()).isCloseTo(71.5, within(1.0));
        assertThat(result.objective().rate()).isEqualTo(60);
        assertThat(result.comparison().ratio().value()).isCloseTo(2, within(0.01));
        assertThat(result.comparison().ratio().low()).isLessThan(1.95);
        assertThat(result.bottleneck().server()).isEqualTo("slow");
        assertThat(result.sizing().instances())
                .isEqualTo((int) Math.ceil(200 / result.knee().low()))
                .isBetween(3, 4);
        assertThat(result.sizing().cores()).containsOnlyKeys("slow");
        assertThat(result.sizing().cores().get("slow")).isCloseTo(2, within(0.001));
    }

    private Result under(Conditions conditions) {
        return Result.of(
                new Run(
                        "login",
                        "login",
                        List.of(Mix.IPV6),
                        run.objective(),
                        null,
                        Map.of(),
                        run.steps(),
                        List.of(),
                        conditions),
                200);
    }

    @Test
    void aRunOnSharedCoresSaysSoFirstAndSizesNothing() throws IOException {
        Result result = under(Conditions.SHARED);
        var page = Jsoup.parse(Report.write(result, folder));

        assertThat(result.summary()).startsWith("On cores shared with the load generator, the knee is at 7");
        assertThat(result.sizing()).isNull();
        assertThat(page.select("main").text())
                .contains("No sizing", "knee.tier=node")
                .doesNotContain("For a peak");
    }

    @Test
    void aTierIsSizedOnlyOnceItsCostHasSettled() {
        Result warm = under(Conditions.onOwnCores(1));
        Result cold = under(Conditions.onOwnCores(1).unsettled());

        assertThat(warm.sizingInWords()).contains("instances of this set-up with 1 core each");
        assertThat(warm.bottleneck().explanation()).contains("its core 50.3% busy", "slow, at 7");
        assertThat(under(Conditions.onOwnCores(4)).bottleneck().server()).isNull();
        assertThat(cold.summary()).startsWith("With a target that may still have been warming up");
        assertThat(cold.sizing()).isNull();
    }

    @Test
    void aRunOfTheFirstReleaseStillOpens() throws IOException {
        RunFiles.write(run, folder);
        ObjectNode stored = (ObjectNode) JsonMapper.shared().readTree(folder.resolve(RunFiles.RUN));
        stored.withObject("run").remove("conditions");
        stored.withObject("run")
                .withArray("bursts")
                .add(
                        JsonMapper.shared()
                                .readTree(
                                        "{\"requests\":10,\"totalMs\":2,\"connectionMs\":1,\"waitingMs\":1,\"processingMs\":1,\"sent\":30,\"failed\":0,\"generatorLimited\":false}"));
        Files.writeString(folder.resolve(RunFiles.RUN), stored.toString());

        Result result = Result.of(Merge.of(List.of(folder)), 200);

        assertThat(result.knee().rate()).isCloseTo(71.5, within(1.0));
        assertThat(result.bursts()).extracting(Burst::sent).containsExactly(30);
    }

    @Test
    void aServerIsNotBlamedForAFullLinkOrMachine() {
        List<HopRow> hops = List.of(new HopRow("node", "POST /x", 10, 90));
        List<CpuRow> cpu = List.of(new CpuRow("node", 20, false));

        assertThat(Bottleneck.of(hops, cpu, 5, 0.1, "login").orElseThrow())
                .satisfies(found -> assertThat(found.explanation()).contains("the link"))
                .extracting(Bottleneck::server)
                .isNull();
        assertThat(Bottleneck.of(hops, cpu, 40, 0.98, "login").orElseThrow().server())
                .isNull();
    }

    @Test
    void twoRunsAreComparedByTheirKneesAndHops() throws IOException {
        Path slower = Files.createDirectory(folder.resolve("slower"));
        RunFiles.write(run, folder);
        RunFiles.write(run.with(steps(Mix.IPV6, 50).toList()), slower);

        TwoRuns runs = TwoRuns.in(folder, slower);
        var page = Jsoup.parse(Report.write(runs, folder));

        assertThat(runs.ratio().value()).isCloseTo(0.5, within(0.01));
        assertThat(runs.ratio().high()).isBetween(0.51, 0.7);
        assertThat(runs.greatestChange()).get().asString().contains("POST /x at slow", "from 6.1 to 17.2 ms");
        assertThat(page.select("h1").text()).isEqualTo(runs.summary()).doesNotContain("Chance");
        assertThat(page.select("img")).isEmpty();
        assertThat(TwoRuns.in(folder, folder).summary()).contains("Chance can explain that");
    }

    @Test
    void aRunWithTooFewSamplesIsComparedWithNothing() {
        Result few = Result.of(run.with(steps(Mix.IPV6, 2).toList()), 200);
        TwoRuns runs = TwoRuns.of(Result.of(run, 200), few);

        assertThat(runs.summary()).contains("cannot be compared", "too-few-samples");
        assertThat(runs.hops()).isEmpty();
    }

    @Test
    void aFailedGateIsAFailedTestCase() throws Exception {
        JUnitReport.write(Result.of(run, 200), Optional.of(HOSTILE), folder);
        var xml = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve(JUnitReport.FILE).toFile());

        assertThat(XPathFactory.newInstance()
                        .newXPath()
                        .evaluate("/testsuite[@failures=1]/testcase/failure/@message", xml))
                .isEqualTo(HOSTILE);
    }

    @Test
    void withBothFamiliesEachMustPassTheGate() {
        assertThat(new QualityGate(Optional.of(50.0), Optional.empty()).complaint(Result.of(run, 200)))
                .get()
                .asString()
                .startsWith("over IPv4, the knee");
    }

    @Test
    void oneLaggingGeneratorSpoilsTheMergedStep() throws IOException {
        Plan plan = new Plan(List.of(40.0), 10, 4, Instant.EPOCH);
        List<Path> parts = new ArrayList<>();
        for (double lag : List.of(0.0, 0.0, 0.0, 0.03)) {
            List<Sample> samples = IntStream.range(0, 100)
                    .mapToObj(i -> new Sample(i / 10.0, lag, 0.1, null))
                    .toList();
            Step step = new Step(new Load(Phase.MEASURE, Mix.IPV6, 10, 10), samples, List.of(), Usage.NONE);
            parts.add(Files.createTempDirectory(folder, "part"));
            RunFiles.write(
                    new Run(
                            "url",
                            "request",
                            List.of(Mix.IPV6),
                            run.objective(),
                            plan,
                            Map.of(),
                            List.of(step),
                            List.of(),
                            Conditions.ELSEWHERE),
                    parts.get(parts.size() - 1));
        }
        assertThat(Result.of(Merge.of(parts), 200).verdict()).isEqualTo(Verdict.GENERATOR_LIMITED);
    }

    @Test
    void whatAServerSaidStaysText() throws IOException {
        var page = Jsoup.parse(Report.write(Result.of(run, 200), folder));

        assertThat(page.select("img")).isEmpty();
        assertThat(page.select("script")).hasSize(1);
        assertThat(page.select("td").eachText()).contains(HOSTILE);
    }

    @Test
    void theStoredSamplesGiveTheSameResult() throws IOException {
        RunFiles.write(run, folder);
        Result again = Result.of(Merge.of(List.of(folder)), 200);

        assertThat(again.knee().rate()).isCloseTo(Result.of(run, 200).knee().rate(), within(0.1));
        assertThat(again.errors()).containsExactly(entry(HOSTILE, 2L));
        assertThatThrownBy(() -> Merge.of(List.of(folder, folder))).hasMessageContaining("each to be named once");
    }
}
