package org.ciconia.web;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Has Java archive the classes that this server has loaded, which shortens its next start. The command that starts a server asks for this
 * if there is no archive yet, and has Java list the classes in a file beside it.
 */
@Component
@ConditionalOnProperty("classArchive")
final class ClassArchive {
    private static final Logger LOG = LoggerFactory.getLogger(ClassArchive.class);

    private final Path archive;
    private final Path list;
    private final Path shortList;
    private final Path draft;
    private final Path log;
    private @Nullable Process dump;
    private volatile boolean stopping;

    ClassArchive(@Value("${classArchive}") String file) {
        String own = file + ".pid" + ProcessHandle.current().pid();
        this.archive = Path.of(file);
        this.list = Path.of(own);
        this.shortList = Path.of(own + ".list");
        this.draft = Path.of(own + ".draft");
        this.log = Path.of(file + ".log");
    }

    /** By now the first logins have loaded their classes too. */
    @Scheduled(initialDelay = 30, timeUnit = TimeUnit.SECONDS)
    void write() {
        try {
            // Of several instances in one folder, and of all later starts, only the one that makes this file tries.
            Files.createFile(log);
            // Classes from signed jars cannot be archived, and JDK 17 crashes on their lambdas.
            try (Stream<String> lines = Files.lines(list)) {
                Files.write(
                        shortList,
                        lines.filter(line -> !line.matches("@lambda-proxy .*(bouncycastle|corretto).*"))
                                .toList());
            }
            if (startDump().waitFor() != 0) {
                throw new IOException("Java failed, or was stopped. See " + log);
            }
            // An archive that a power cut has torn would crash every later start.
            try (FileChannel written = FileChannel.open(draft, StandardOpenOption.READ)) {
                written.force(true);
            }
            Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
            LOG.info("Java has archived this server's classes, so that it starts sooner next time");
        } catch (FileAlreadyExistsException e) {
            // Another instance is at it.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (IOException e) {
            if (!stopping) {
                LOG.info(
                        "This server's classes were not archived, which only costs time at each start. {}",
                        e.getMessage());
            }
        }
    }

    private synchronized Process startDump() throws IOException {
        dump = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xshare:dump",
                        "-Xmx256m",
                        "-XX:SharedClassListFile=" + shortList,
                        "-XX:SharedArchiveFile=" + draft,
                        "-cp",
                        System.getProperty("java.class.path"))
                .directory(archive.resolveSibling(".").toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        return dump;
    }

    /** This comes before the scheduler waits for its tasks. A dump that we cut short may be tried again. */
    @EventListener(ContextClosedEvent.class)
    synchronized void stop() throws IOException {
        stopping = true;
        if (dump != null && dump.isAlive()) {
            dump.destroyForcibly().onExit().join();
            Files.deleteIfExists(log);
        }
        for (Path own : List.of(list, shortList, draft)) {
            Files.deleteIfExists(own);
        }
    }
}
