package org.ciconia.loadtest.measure;

import java.util.OptionalDouble;
import java.util.stream.Stream;

/** A process on this machine, with its children: Apache works in those. */
public record ProcessCpu(String name, long pid) implements CpuMeter {
    @Override
    public OptionalDouble seconds() {
        return ProcessHandle.of(pid).stream()
                .flatMap(process -> Stream.concat(Stream.of(process), process.children()))
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .mapToDouble(time -> time.toNanos() / 1e9)
                .reduce(Double::sum);
    }
}
