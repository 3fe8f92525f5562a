package org.ciconia.loadtest.measure;

import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Reads the CPU time of a local process and its children, since Apache does its work in those. */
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
