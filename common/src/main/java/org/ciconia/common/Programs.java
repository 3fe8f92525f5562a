package org.ciconia.common;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileOwnerAttributeView;
import java.nio.file.attribute.UserPrincipal;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds and runs other programs on this machine. */
public final class Programs {
    /** Apache and PostgreSQL never run as root. */
    public static final List<String> AS_NOBODY = List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");

    /** The user's PATH, and the folders that usually only root's has. */
    public static final String SEARCH_PATH = String.join(
            File.pathSeparator, Objects.toString(System.getenv("PATH"), ""), "/usr/sbin", "/sbin", "/usr/lib/ipsec");

    private Programs() {}

    public static Stream<Path> find(String program) {
        return Stream.of(SEARCH_PATH.split(File.pathSeparator))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable);
    }

    /** Builds a command line. A collection stands for its elements, and anything else for one argument. */
    public static List<String> command(Object... parts) {
        return Stream.of(parts)
                .flatMap(part -> part instanceof Collection<?> several
                        ? command(several.toArray()).stream()
                        : Stream.of(part.toString()))
                .toList();
    }

    public static boolean isRoot() {
        return "root".equals(System.getProperty("user.name"));
    }

    public static void giveToNobody(Path folder) throws IOException {
        UserPrincipal nobody =
                FileSystems.getDefault().getUserPrincipalLookupService().lookupPrincipalByName("65534");
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                Files.getFileAttributeView(file, FileOwnerAttributeView.class, LinkOption.NOFOLLOW_LINKS)
                        .setOwner(nobody);
            }
        }
    }

    public static void deleteTree(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
    }

    /** Starts a process that is stopped when this JVM ends. Its output is appended to the log. */
    public static Process start(List<String> command, Path folder, Path log) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        return process;
    }

    /** Starts a JVM for light work, whose errors go to our own stderr. */
    public static Process startJava(Object... arguments) {
        try {
            return new ProcessBuilder(command(java(), "-XX:TieredStopAtLevel=1", List.of(arguments)))
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the install folder, which is a checkout or an unpacked archive. */
    public static Path home() {
        return Path.of(System.getProperty("ciconia.home", ".")).toAbsolutePath();
    }

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    public static String maven() {
        return find(File.separatorChar == '\\' ? "mvn.cmd" : "mvn")
                .findFirst()
                .orElseThrow(() -> new CommandFailure("this needs Maven, which is not on the PATH."))
                .toString();
    }

    /** Runs a process to its end, and fails unless it exits with 0. */
    public static void run(List<String> command, Path folder, Path log) throws IOException {
        if (start(command, folder, log).onExit().join().exitValue() != 0) {
            throw new CommandFailure(Path.of(command.get(0)).getFileName() + " failed. Its output is in " + log);
        }
    }
}
