package org.ciconia.devkit.demo;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.ciconia.command.Context;
import org.ciconia.common.CommandFailure;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.identity.keys.KeyFolder;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The folder that holds a demo: one subfolder for each server, and a note of what is running. */
public record DataFolder(Path root) {
    public static DataFolder of(Context context) {
        return new DataFolder(context.data());
    }

    public Path of(Server server) {
        return root.resolve(server.id());
    }

    public Path log(String name) {
        return root.resolve("logs").resolve(name + ".log");
    }

    /** What a client must trust to reach the demo over https. */
    public Path tlsCertificate() {
        return root.resolve("tls/certificate.pem");
    }

    /** This token opens the admin port of every server in the demo. */
    public Path adminToken() {
        return root.resolve("admin.token");
    }

    public Postgres postgres(Layout layout) {
        return Postgres.find(root.resolve(Postgres.NAME), layout.postgresPort());
    }

    public KeyFolder keys(Server node) {
        return new KeyFolder(of(node).resolve("keys"));
    }

    Path webTierSecret() {
        return root.resolve("tls/web-tier.secret");
    }

    Path tlsKey() {
        return root.resolve("tls/server.pem");
    }

    /** The demo, if any of its processes is alive. */
    public Optional<RunningDemo> running() {
        return Files.exists(note()) ? Optional.of(readNote()).filter(RunningDemo::isAlive) : Optional.empty();
    }

    public RunningDemo requireRunning() {
        return running()
                .orElseThrow(() ->
                        new CommandFailure("nothing is running in " + root + ". Start the demo with 'ciconia up'."));
    }

    void remember(RunningDemo demo) {
        SecretFiles.write(
                note(), JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(demo));
    }

    /** Held while starting, so that two commands cannot start two demos on the same files. */
    FileChannel lock() throws IOException {
        FileChannel channel = FileChannel.open(
                Files.createDirectories(root).resolve("up.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() != null) {
                return channel;
            }
        } catch (OverlappingFileLockException heldInThisJvm) {
            // This is reported like a lock that another process holds.
        }
        channel.close();
        throw new CommandFailure("another 'ciconia up' is starting in " + root + ".");
    }

    /** A note from an earlier release lacks the options that have come since, which were all off. */
    private RunningDemo readNote() {
        return JsonMapper.shared()
                .readerFor(RunningDemo.class)
                .without(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .readValue(note());
    }

    private Path note() {
        return root.resolve("running.json");
    }
}
