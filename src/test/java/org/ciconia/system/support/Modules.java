package org.ciconia.system.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.ciconia.testkit.Run;

/** The build's modules, as the top pom lists them. */
public final class Modules {
    private Modules() {}

    public static List<String> names() {
        try {
            return Pattern.compile("<module>(.*?)</module>")
                    .matcher(Files.readString(Run.HOME.resolve("pom.xml")))
                    .results()
                    .map(found -> found.group(1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
