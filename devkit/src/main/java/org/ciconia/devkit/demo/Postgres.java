package org.ciconia.devkit.demo;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Loopback;
import org.ciconia.common.Programs;
import org.ciconia.identity.crypto.SecretFiles;

/** A private PostgreSQL from the machine's own programs, on IPv4 loopback with a generated password. Each server gets a schema. */
public record Postgres(Path programs, Path folder, int port) {
    public static final String NAME = "postgres";
    public static final String USER = "ciconia";

    public static Postgres find(Path folder, int port) {
        return serverPrograms()
                .map(programs -> new Postgres(programs, folder, port))
                .orElseThrow(() -> new CommandFailure(
                        "PostgreSQL is not installed. On Debian or Ubuntu: sudo apt-get install postgresql"));
    }

    /** The folder that holds {@code initdb}: Debian's client package makes the same folders without it. */
    public static Optional<Path> serverPrograms() {
        Stream<Path> debian = Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Stream::of)
                .sorted(Comparator.reverseOrder())
                .map(version -> version.toPath().resolve("bin/initdb"));
        return Stream.concat(debian, Programs.find("initdb"))
                .filter(Files::isExecutable)
                .findFirst()
                .map(Path::getParent);
    }

    public String url() {
        return "jdbc:postgresql://" + Loopback.IPV4 + ":" + port + "/postgres";
    }

    public String password() {
        SecretFiles.createIfAbsent(folder.resolve("password"));
        return SecretFiles.read(folder.resolve("password"));
    }

    /** Returns the Spring settings by which a server uses this schema. */
    public Map<String, Object> settings(String schema) {
        return Map.of(
                "spring.datasource.url",
                url() + "?currentSchema=" + schema,
                "spring.datasource.username",
                USER,
                "spring.datasource.password",
                password(),
                "spring.flyway.default-schema",
                schema);
    }

    /** Makes the cluster if there is none, and returns the command that runs it. */
    public List<String> prepare() throws IOException {
        String password = password();
        Path home = folder.resolve("cluster");
        if (Files.notExists(home.resolve("data/PG_VERSION"))) {
            Files.deleteIfExists(home.resolve("password"));
            Path real = reachable(home);
            SecretFiles.write(real.resolve("password"), password);
            if (Programs.isRoot()) {
                Programs.giveToNobody(real);
            }
            List<String> access = List.of("-U", USER, "--pwfile=password", "--auth=scram-sha-256");
            Programs.run(
                    unprivileged("initdb", "-D", "data", access, "--encoding=UTF8", "--locale=C", "--no-sync"),
                    real,
                    folder.resolve("initdb.log"));
        }
        Path data = home.toRealPath().resolve("data");
        return unprivileged(NAME, "-D", data, "-p", port, "-h", Loopback.IPV4, "-k", "", "-c", "max_connections=200");
    }

    /** Stops the server without waiting for its clients to leave. */
    public void stop() throws IOException {
        Path data = folder.resolve("cluster").toRealPath().resolve("data");
        Programs.start(unprivileged("pg_ctl", "stop", "-m", "fast", "-D", data), data, folder.resolve("stop.log"))
                .onExit()
                .join();
    }

    /** The unprivileged user cannot enter root's home. A cluster that would lie there goes to /var/tmp, behind a link. */
    private Path reachable(Path home) throws IOException {
        List<String> probe = Programs.command(Programs.AS_NOBODY, "test", "-x", folder);
        if (Files.notExists(home, LinkOption.NOFOLLOW_LINKS)
                && Programs.isRoot()
                && new ProcessBuilder(probe).start().onExit().join().exitValue() != 0) {
            Files.createSymbolicLink(home, Files.createTempDirectory(Path.of("/var/tmp"), "ciconia-postgres"));
        }
        return Files.createDirectories(Files.isSymbolicLink(home) ? Files.readSymbolicLink(home) : home);
    }

    private List<String> unprivileged(String program, Object... arguments) {
        return Programs.command(
                Programs.isRoot() ? Programs.AS_NOBODY : List.of(), programs.resolve(program), List.of(arguments));
    }
}
