package org.ciconia.system.products;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.ciconia.command.Waiting;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.testkit.TestKeys;

/** Other people's servers, which share a folder, a log, and a key in key.pem and certificate.pem. */
final class ProductServers implements AutoCloseable {
    private static final Credential KEY = TestKeys.rsa("localhost");

    private final List<Process> processes = new ArrayList<>();
    private final Path folder;

    ProductServers(Path folder) throws IOException {
        this.folder = folder;
        KEY.write(folder.resolve("both.pem"));
        write("key.pem", read("both.pem").replaceAll("(?s)-----BEGIN CERT.*?END CERTIFICATE-----", ""));
        write("certificate.pem", Certificates.pem(KEY.certificate()));
    }

    void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    void start(ProcessBuilder command, BooleanSupplier ready) throws IOException {
        Process process = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start();
        processes.add(process);
        if (!Waiting.until(() -> !process.isAlive() || ready.getAsBoolean(), Duration.ofMinutes(2))
                || !process.isAlive()) {
            throw new AssertionError(command.command() + " did not start:\n" + read("log"));
        }
    }

    @Override
    public void close() {
        processes.forEach(Process::destroy);
        processes.forEach(process -> process.onExit().join());
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }
}
