package org.ciconia.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.common.Programs;

/** Starts an unpacked server from Java's archive of its classes, or asks the server to make one. */
public record ClassSharing(ServerProgram program) {
    private static final Pattern OWN_CHOICE =
            Pattern.compile("-Xshare:.*|-XX:(SharedArchiveFile|ArchiveClassesAtExit|AOT).*");
    private static final Pattern OF_A_PROCESS = Pattern.compile(".*\\.jsa\\.pid(\\d{1,10}).*");

    /** Returns the user's JVM options, after ours. */
    public List<String> with(List<String> options) throws IOException {
        if (Files.notExists(program.jar().resolveSibling(UnpackedJars.SIZE))
                || options.stream().anyMatch(OWN_CHOICE.asMatchPredicate())) {
            return options;
        }
        removeLeftovers();
        Path archive = archive();
        if (Files.exists(archive)) {
            return Programs.command("-XX:SharedArchiveFile=" + archive, options);
        }
        // An attempt that failed is not repeated, as it may have taken more memory than the server is allowed.
        return Files.exists(Path.of(archive + ".log"))
                ? options
                : Programs.command("-XX:DumpLoadedClassList=" + archive + ".%p", "-DclassArchive=" + archive, options);
    }

    /** It fits only the Java that made it, and only until the jars are moved or copied. */
    public Path archive() {
        Path jar = program.jar();
        int fit = Objects.hash(
                Runtime.version().toString(),
                Programs.java(),
                jar.toString(),
                jar.toFile().lastModified());
        return jar.resolveSibling("classes-" + Integer.toHexString(fit) + ".jsa");
    }

    /** A server that was killed leaves its list of classes behind. */
    private void removeLeftovers() throws IOException {
        try (Stream<Path> files = Files.list(program.jar().resolveSibling("."))) {
            for (Path file : files.toList()) {
                Matcher name = OF_A_PROCESS.matcher(file.getFileName().toString());
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }
}
