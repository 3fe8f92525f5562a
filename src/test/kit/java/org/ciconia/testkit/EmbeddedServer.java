package org.ciconia.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** One of Ciconia's servers in the test's own JVM, on free loopback ports and in a folder of its own. It runs until the JVM ends. */
public final class EmbeddedServer {
    /** A JVM has one logging configuration, so all its servers write to this file. */
    private static final Path LOG = newFolder().resolve("log");

    private final Path folder = newFolder();
    private final int port = freePort();
    private final int adminPort = freePort();

    /** A server's main method. */
    public interface Program {
        void main(String[] arguments) throws IOException;
    }

    /** @param settings YAML, in which {@code DIR/} stands for the server's folder */
    public EmbeddedServer start(String name, Program program, String settings) {
        Path common = write(
                "common.yml", """
                ciconia:
                  name: %1$s
                  demo: true
                  public-url: %2$s
                  database: 'DIR/%1$s.db'
                  listen: {addresses: 127.0.0.1, admin-addresses: 127.0.0.1, port: %3$d, admin-port: %4$d, admin-token: 'DIR/admin.token'}
                logging: {file.name: '%5$s', threshold.console: ERROR}
                """.formatted(name, url(), port, adminPort, LOG).replace("DIR/", folder + "/"));
        Path own = write("settings.yml", settings.replace("DIR/", folder + "/"));
        try {
            program.main(new String[] {"--spring.config.location=" + common.toUri() + "," + own.toUri()});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    public AdminApi admin() {
        return new AdminApi("http://127.0.0.1:" + adminPort, file("admin.token"));
    }

    public TestBrowser newBrowser() {
        return new TestBrowser(this);
    }

    public Path file(String name) {
        return folder.resolve(name);
    }

    public Path write(String name, String content) {
        return write(name, content.getBytes(UTF_8));
    }

    public Path write(String name, byte[] content) {
        try {
            return Files.write(file(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The lines of the log that hold this text, such as a citizen's reference. */
    public String logged(String text) {
        try {
            return new String(Files.readAllBytes(LOG), UTF_8)
                    .lines()
                    .filter(line -> line.contains(text))
                    .collect(Collectors.joining("\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path newFolder() {
        try {
            return Files.createTempDirectory(Path.of("target").toAbsolutePath(), "server");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0)) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
