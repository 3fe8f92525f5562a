package org.ciconia.command;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Where programs are looked for: the user's PATH, and the folders that only root's usually has. */
public final class SearchPath {
    public static final String FOLDERS = String.join(
            File.pathSeparator,
            Objects.requireNonNullElse(System.getenv("PATH"), ""),
            "/usr/sbin",
            "/sbin",
            "/usr/lib/ipsec");

    private SearchPath() {}

    public static Stream<Path> find(String program) {
        return Stream.of(FOLDERS.split(File.pathSeparator))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable);
    }
}
