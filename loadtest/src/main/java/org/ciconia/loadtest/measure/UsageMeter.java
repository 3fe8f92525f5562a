package org.ciconia.loadtest.measure;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Measures what the target and the generator use, from when it is made until it is stopped. */
public final class UsageMeter {
    private static final OperatingSystemMXBean MACHINE =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private static final Pattern EVENT_LOOP = Pattern.compile("gatling-\\d.*|.*[iI]oEventLoop.*");

    private final List<CpuMeter> meters;
    private final Map<String, Double> cpuBefore;
    private final Map<String, Double> loopsBefore = eventLoops();
    private final double collectingBefore = collecting();
    private final long began;

    public UsageMeter(List<CpuMeter> meters) {
        this.meters = meters;
        this.cpuBefore = cpu();
        this.began = System.nanoTime();
        // The load is reported since the previous call, so this call starts the measurement.
        MACHINE.getCpuLoad();
    }

    public Usage stop(boolean outOfUsers) {
        double seconds = (System.nanoTime() - began) / 1e9;
        double machine = MACHINE.getCpuLoad();
        double busiest = since(loopsBefore, eventLoops()).values().stream()
                .mapToDouble(Double::doubleValue)
                .max()
                .orElse(0);
        Map<String, Double> used = since(cpuBefore, cpu());
        // Several loops on one core can fill it while each looks half idle.
        double eachCore =
                used.getOrDefault(Usage.GENERATOR, 0.0) / Runtime.getRuntime().availableProcessors();
        return new Usage(
                used,
                machine > 0 ? machine : 0,
                Math.max(busiest, eachCore) / seconds,
                (collecting() - collectingBefore) / seconds,
                outOfUsers,
                null);
    }

    private Map<String, Double> cpu() {
        Map<String, Double> seconds = new LinkedHashMap<>();
        meters.forEach(meter -> meter.seconds().ifPresent(used -> seconds.put(meter.name(), used)));
        seconds.put(Usage.GENERATOR, MACHINE.getProcessCpuTime() / 1e9);
        return seconds;
    }

    /** A counter that fell belongs to a process that was restarted, and says nothing. */
    private static Map<String, Double> since(Map<String, Double> before, Map<String, Double> after) {
        Map<String, Double> used = new LinkedHashMap<>();
        after.forEach((name, total) -> {
            Double earlier = before.get(name);
            if (earlier != null && total >= earlier) {
                used.put(name, total - earlier);
            }
        });
        return used;
    }

    private static Map<String, Double> eventLoops() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return Stream.of(threads.getThreadInfo(threads.getAllThreadIds()))
                .filter(thread -> thread != null
                        && EVENT_LOOP.matcher(thread.getThreadName()).matches())
                .collect(Collectors.toMap(
                        ThreadInfo::getThreadName,
                        thread -> threads.getThreadCpuTime(thread.getThreadId()) / 1e9,
                        Double::sum));
    }

    private static double collecting() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                        .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                        .sum()
                / 1e3;
    }
}
