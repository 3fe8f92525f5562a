package org.ciconia.command;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Programs;

/**
 * A server's jar. Nothing is written into a release's install folder. A checkout's jar is unpacked once for each build, so that a
 * rebuild does not change it under a running server.
 */
public record ServerProgram(Path jar) {
    private static final int FEW_CORES = 4;
    private static final long ROOM_BYTES = 1L << 30;
    private static final List<String> JVM_OPTIONS =
            List.of("-XX:+ExitOnOutOfMemoryError", "-Dfile.encoding=UTF-8", "--enable-native-access=ALL-UNNAMED");

    /** With this few cores, a JVM's collector and compiler threads take CPU from its real work. */
    public static boolean coresAreFew() {
        return Runtime.getRuntime().availableProcessors() <= FEW_CORES;
    }

    /** A login runs through much code and memory, so large pages make it cheaper. Most Linux systems give them only on request. */
    public static List<String> largePages() {
        try {
            return Files.readString(Path.of("/sys/kernel/mm/transparent_hugepage/enabled"))
                            .contains("[never]")
                    ? List.of()
                    : List.of("-XX:+UseTransparentHugePages");
        } catch (IOException notOnThisSystem) {
            return List.of();
        }
    }

    /** With less inlining, the optimising compiler is done sooner, and a warm login costs the same. Only a server VM knows these. */
    public static List<String> shorterWarmUp() {
        return System.getProperty("java.vm.name").contains("Server")
                ? List.of("-XX:InlineSmallCode=1000", "-XX:MaxInlineLevel=9")
                : List.of();
    }

    /** All demos and tests of a checkout share one unpacked copy under target/, if that can be written. */
    public static ServerProgram shared(String module, Path data) throws IOException {
        return of(module, Files.isWritable(Programs.home()) ? Programs.home().resolve("target") : data);
    }

    /** @param scratch the folder under which a checkout's jar is unpacked */
    public static ServerProgram of(String module, Path scratch) throws IOException {
        ServerProgram built = inPlace(module);
        return built.jar().startsWith(Programs.home().resolve("lib")) ? built : built.unpackedUnder(scratch);
    }

    /** The jar where the release or the build put it, for a program that ends before long. */
    public static ServerProgram inPlace(String module) {
        Path shipped = Programs.home().resolve("lib/" + module + "-app.jar");
        return new ServerProgram(
                Files.exists(shipped) ? shipped : Programs.home().resolve(module + "/target/" + module + "-app.jar"));
    }

    /**
     * Java starts sooner from plain jars, so this unpacks the program into the server's own folder. It does so only for a user who
     * could change the program anyway. A server that cannot write its code must stay that way.
     */
    public ServerProgram unpackedIfSafe(Path folder) {
        try {
            boolean safe = Files.isWritable(jar) && Files.getOwner(jar).equals(Files.getOwner(folder));
            boolean fits = folder.toFile().getUsableSpace() > ROOM_BYTES
                    && !folder.toAbsolutePath().toString().contains(File.pathSeparator);
            return safe && fits ? unpackedUnder(folder) : this;
        } catch (IOException | CommandFailure e) {
            // It starts a little later, and in a checkout a rebuild now replaces the jar that it runs from.
            return this;
        }
    }

    public List<String> command(List<String> jvmOptions, List<String> arguments) {
        return Programs.command(Programs.java(), JVM_OPTIONS, jvmOptions, "-jar", jar, arguments);
    }

    private ServerProgram unpackedUnder(Path folder) throws IOException {
        return new ServerProgram(new UnpackedJars(folder.resolve("run")).of(jar));
    }
}
