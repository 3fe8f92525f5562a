package org.ciconia.devkit.tier;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Programs;

/** The machine's processors, divided between a tier and the generator that loads it. */
public record Cores(List<Integer> tier, List<Integer> generator) {
    /** One generator cannot keep a larger tier busy. */
    private static final int USUAL_MOST = 2;

    private static final Pattern ALLOWED = Pattern.compile("Cpus_allowed_list:\\s*(\\S+)");

    /** Empty where the system cannot keep processes apart. That takes Linux, taskset and two processors. */
    public static Optional<Cores> divide(Optional<Integer> wanted) {
        List<Integer> allowed = Programs.find("taskset").findAny().isPresent() ? allowed() : List.of();
        // Under a container's quota, processes take time from each other on whichever processor they run.
        boolean apart =
                allowed.size() > 1 && allowed.size() == Runtime.getRuntime().availableProcessors();
        CommandFailure.unless(
                wanted.isEmpty() || (apart && wanted.get() < allowed.size()),
                apart
                        ? "knee.cores must leave one of this machine's " + allowed.size() + " cores to the generator."
                        : "knee.cores needs Linux, taskset, two cores and no CPU quota.");
        if (!apart) {
            return Optional.empty();
        }
        int first = allowed.size() - wanted.orElse(Math.min(USUAL_MOST, allowed.size() / 2));
        return Optional.of(new Cores(allowed.subList(first, allowed.size()), allowed.subList(0, first)));
    }

    /** Reads a list as Linux writes it, such as {@code 0-3,8}. */
    static List<Integer> parse(String list) {
        return Stream.of(list.strip().split(","))
                .map(range -> range.split("-"))
                .flatMap(ends -> IntStream.rangeClosed(
                                Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
                        .boxed())
                .toList();
    }

    List<String> onTheTiers(List<String> command) {
        return Programs.command("taskset", "--cpu-list", listed(tier), command);
    }

    void moveThisProcessOffTheTiers(Path folder) throws IOException {
        Programs.run(
                Programs.command(
                        List.of("taskset", "--all-tasks", "--cpu-list", "--pid"),
                        listed(generator),
                        ProcessHandle.current().pid()),
                folder,
                folder.resolve("taskset.log"));
    }

    /** False if the two sides run on threads of one core, and so take time from each other. */
    public boolean areWhole() {
        return tier.stream()
                .map(Cores::coreOf)
                .noneMatch(core -> generator.stream().anyMatch(other -> coreOf(other) == core));
    }

    public String words() {
        return "The tier on processor " + listed(tier) + ", and the generator on " + listed(generator)
                + (areWhole() ? "" : ". They are threads of one core, and so slow each other");
    }

    /** The threads of one core stand together, so that they go to the same side. */
    private static List<Integer> allowed() {
        Matcher found = ALLOWED.matcher(read("/proc/self/status").orElse(""));
        return found.find()
                ? parse(found.group(1)).stream()
                        .sorted(Comparator.comparing(Cores::coreOf))
                        .toList()
                : List.of();
    }

    private static int coreOf(int processor) {
        return read("/sys/devices/system/cpu/cpu" + processor + "/topology/thread_siblings_list")
                .map(siblings -> parse(siblings).get(0))
                .orElse(processor);
    }

    private static Optional<String> read(String file) {
        try {
            return Optional.of(Files.readString(Path.of(file)));
        } catch (IOException notLinux) {
            return Optional.empty();
        }
    }

    private static String listed(List<Integer> processors) {
        return processors.stream().map(String::valueOf).collect(Collectors.joining(","));
    }
}
