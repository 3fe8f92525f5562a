package org.ciconia.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.devkit.demo.DataFolder;
import org.ciconia.devkit.demo.Layout;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Credential;

/** A demo on ports and in a folder of its own, run by the packaged command. */
public final class Demo implements AutoCloseable {
    private static final AtomicInteger NEXT_PORT =
            new AtomicInteger(Integer.getInteger("ciconia.ports", 21_000) + 5000 * (Integer.getInteger("fork", 1) - 1));
    private static final AtomicReference<DataFolder> FIRST = new AtomicReference<>();
    private static Demo shared;

    private final DataFolder data;
    private final int basePort = freeBlock();

    public Demo() {
        try {
            data = new DataFolder(Files.createTempDirectory(Run.scratch(), "demo"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** The default demo, for tests that leave it as they found it. */
    public static synchronized Demo shared() {
        if (shared == null) {
            shared = new Demo().up();
        }
        return shared;
    }

    public Demo up(String... options) {
        borrowKeys();
        Run.of(upCommand(
                        Stream.concat(Stream.of("--detach"), Stream.of(options)).toArray(String[]::new)))
                .succeeded();
        // One with several instances is there to have its keys rolled.
        if (!List.of(options).contains("--instances")) {
            FIRST.compareAndSet(null, data);
        }
        return this;
    }

    /** From the first demo, as making them takes seconds. */
    private void borrowKeys() {
        for (Server server : FIRST.get() == null || Files.exists(data.adminToken()) ? new Server[0] : Server.values()) {
            try (Stream<Path> keys = Files.list(FIRST.get().of(server).resolve("keys"))) {
                Path ours = Files.createDirectories(data.of(server).resolve("keys"));
                for (Path key : keys.toList()) {
                    Files.copy(key, ours.resolve(key.getFileName()), StandardCopyOption.COPY_ATTRIBUTES);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    public ProcessBuilder upCommand(String... options) {
        ProcessBuilder command = Run.ciconia(data.root(), "up", "--base-port", String.valueOf(basePort));
        command.command().addAll(List.of(options));
        // Names must survive a server whose locale is plain ASCII.
        command.environment().put("LC_ALL", "C");
        return command;
    }

    /** Before the start: a server's settings as shipped, with one change. */
    public void edit(Server server, String old, String replacement) throws IOException {
        try (InputStream shipped = Server.class.getResourceAsStream(server.id() + ".yml")) {
            String text = new String(shipped.readAllBytes(), UTF_8);
            assertThat(text).contains(old);
            Files.writeString(
                    Files.createDirectories(data.of(server)).resolve("settings.yml"), text.replace(old, replacement));
        }
    }

    public Run ciconia(String... arguments) {
        return Run.command(data.root(), arguments);
    }

    public DataFolder data() {
        return data;
    }

    public int basePort() {
        return basePort;
    }

    public Layout layout() {
        return data.requireRunning().layout();
    }

    public String url(Server server) {
        return layout().url(server);
    }

    public Path keyFile(Server server, String name) {
        return data.of(server).resolve("keys/" + name + ".pem");
    }

    public Credential key(Server server, String name) {
        return Credential.read(keyFile(server, name));
    }

    public String log(Server server) {
        try {
            return Files.readString(data.log(server.id()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the operator finds under a citizen's reference. */
    public String logged(Server server, String reference) {
        return log(server).lines().filter(line -> line.contains(reference)).collect(Collectors.joining("\n"));
    }

    @Override
    public void close() {
        if (data.running().isPresent()) {
            ciconia("down").succeeded();
        }
    }

    public static int freeBlock() {
        int base = NEXT_PORT.getAndAdd(100);
        return IntStream.range(base, base + 50).allMatch(Demo::isFree) ? base : freeBlock();
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port)) {
            return socket.isBound();
        } catch (IOException e) {
            return false;
        }
    }
}
