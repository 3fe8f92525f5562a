package org.ciconia.sensors.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class BenchmarkCommandTest {
    /** The exit code depends on the machine's speed, so only the output is judged. */
    @Test
    void theSmallestRunTimesBothRoutesAndLeavesNothing() {
        StringWriter out = new StringWriter();

        new CommandLine(new BenchmarkCommand())
                .setOut(new PrintWriter(out))
                .execute("--devices=2", "--years=1", "--queries=1");

        assertThat(out.toString())
                .contains(2 * 366 * 96 + " rows", "/ultimeter/data  a year", "/data/receiver   a year");
        assertThat(Path.of(out.toString().split(" ", -1)[1])).doesNotExist();
    }
}
