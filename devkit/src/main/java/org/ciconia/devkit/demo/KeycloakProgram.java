package org.ciconia.devkit.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ciconia.common.Programs;
import org.ciconia.common.Resources;

/** Real Keycloak, fetched by Maven and kept under {@code target/}. It is started without its scripts, so its JVM is our child. */
public record KeycloakProgram(Path folder) {
    public static final String VERSION = "26.7.3";

    /** @param database one of Keycloak's kinds, which it must be built for */
    public static KeycloakProgram ready(Path home, String database, Consumer<String> progress) throws IOException {
        Path parent = Files.createDirectories(home.resolve("target/keycloak-" + database));
        KeycloakProgram program = new KeycloakProgram(parent.resolve("keycloak-" + VERSION));
        Path built = program.folder.resolve("built");
        if (Files.notExists(built)) {
            progress.accept("Fetching and preparing Keycloak " + VERSION + " (177 MB). This is done once.");
            unpack("org.keycloak:keycloak-quarkus-dist:" + VERSION + ":zip", parent);
            Programs.run(
                    program.command(parent, List.of(), List.of("build", "--db=" + database)),
                    parent,
                    parent.resolve("build.log"));
            Files.writeString(built, "");
        }
        return program;
    }

    static void unpack(String artifact, Path folder) throws IOException {
        // Without a project, Maven keeps its notes in a folder that is literally named ${project.basedir}.
        Files.writeString(folder.resolve("pom.xml"), Resources.text(KeycloakProgram.class, "unpack-pom.xml"));
        List<String> goal = List.of("dependency:unpack", "-DoutputDirectory=.", "-Dmdep.overWriteReleases");
        Programs.run(
                Programs.command(Programs.maven(), "-B", goal, "-Dartifact=" + artifact),
                folder,
                folder.resolve("fetch.log"));
    }

    /** @param realms a folder of files to import at the start */
    public List<String> command(Path realms, List<String> jvmOptions, List<String> arguments) {
        return Programs.command(
                Programs.java(),
                "-Dkc.home.dir=" + folder,
                "-Dkeycloak.migration.dir=" + realms,
                "-Djboss.server.config.dir=" + folder.resolve("conf"),
                "-Dfile.encoding=UTF-8",
                "-Duser.language=en",
                "-Djava.util.logging.manager=org.jboss.logmanager.LogManager",
                "-Djava.util.concurrent.ForkJoinPool.common.threadFactory=io.quarkus.bootstrap.forkjoin.QuarkusForkJoinWorkerThreadFactory",
                "--enable-native-access=ALL-UNNAMED",
                Stream.of("util", "util.concurrent", "security", "lang")
                        .map(name -> "--add-opens=java.base/java." + name + "=ALL-UNNAMED")
                        .toList(),
                jvmOptions,
                List.of("-cp", folder.resolve("lib/quarkus-run.jar"), "io.quarkus.bootstrap.runner.QuarkusEntryPoint"),
                arguments);
    }
}
