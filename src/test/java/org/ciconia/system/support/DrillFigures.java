package org.ciconia.system.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import org.ciconia.testkit.Run;

/** The figures of the drills, printed and kept in {@code src/test/target/drills.txt}. */
public final class DrillFigures {
    private DrillFigures() {}

    public static void print(String format, Object... values) throws IOException {
        String line = String.format(Locale.ROOT, format, values);
        System.out.println(line);
        Files.writeString(
                Run.HOME.resolve("src/test/target/drills.txt"),
                line + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }
}
