package org.ciconia.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.devkit.demo.DataFolder;
import org.ciconia.devkit.demo.Layout;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.keys.Purpose;
import org.ciconia.testkit.Run;
import org.ciconia.testkit.TestKeys;

/** A demo on ports and in a folder of its own, run by the packaged command. */
public final class Demo implements AutoCloseable {
    private static final AtomicInteger NEXT_PORT = new AtomicInteger(Integer.getInteger("ciconia.ports", 21_000));

    /** Invented people and an invented firm, for what the demo's own citizens do not show. */
    private static final String MORE_CITIZENS = """
            - {country: ES, username: alba, password: x, level: substantial, givenName: Alba, surname: Castañeda, dateOfBirth: 1984-03-09,
               gender: F, streetName: Calle Mayor, streetNumber: '7', town: Ávila, postalCode: '05001', countryCodeAddress: ES}
            - {country: ES, username: month, password: x, level: high, givenName: Mar, surname: Peña, dateOfBirth: 1950-06}
            - {country: EL, username: petros, password: x, level: high, givenName: Petros | Πέτρος, surname: Papadopoulos | Παπαδόπουλος,
               dateOfBirth: 1990-09-14, gender: M, streetName: Ερμού, streetNumber: '3', town: Αθήνα, postalCode: '10563',
               countryCodeAddress: EL, LegalPersonIdentifier: '094000000', LegalName: Πελαργός ΑΕ}
            - {country: EL, username: zoe, password: x, level: high, givenName: Zoe, surname: Daskala, dateOfBirth: 1961-02-03, actsFor: petros}
            - {country: EL, username: child, password: x, level: high, givenName: Zoi, surname: Mikri, dateOfBirth: 2024-01-01}
            """;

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

    /**
     * The default demo, with sensors and more citizens. A test that uses it is marked {@link UsesSharedDemo}, and leaves its parties and
     * settings as it found them. If a test has stopped it, it is started again.
     */
    public static synchronized Demo shared() {
        if (shared == null) {
            shared = new Demo();
            shared.write(Server.IDP_MOCK, "citizens.yml", shipped("citizens.yml") + MORE_CITIZENS);
        }
        if (shared.data.running().isEmpty()) {
            shared.up("--with", "sensors,wallet");
            // The wallet would add a choice to every German login, so the tests that want it register it again.
            new DemoAdmin(shared, Server.NODE_DE)
                    .call("DELETE", "/api/parties/wallet", null)
                    .ok();
        }
        return shared;
    }

    public Demo up(String... options) {
        Run.of(upCommand(
                        Stream.concat(Stream.of("--detach"), Stream.of(options)).toArray(String[]::new)))
                .succeeded();
        return this;
    }

    /** Making these ten keys would take seconds for each demo. The portal's key and the keys on curves are left to {@code up}. */
    private void reuseRsaKeys() {
        for (Server node : List.of(Server.NODE_DE, Server.NODE_ES, Server.NODE_EL)) {
            Stream.of(Purpose.SIGNING, Purpose.ENCRYPTION)
                    .forEach(purpose -> data.keys(node)
                            .addFirst(
                                    purpose,
                                    name -> TestKeys.rsa(node.id() + "-" + name)
                                            .withTwin(new KeyMaker(Clock.systemUTC()).onCurve(name + " twin"))));
        }
        Stream.of("de", "es", "el", "es2")
                .forEach(idp -> TestKeys.rsa("mock-" + idp).write(keyFile(Server.IDP_MOCK, idp + "-signing-1")));
    }

    public ProcessBuilder upCommand(String... options) {
        reuseRsaKeys();
        ProcessBuilder command = Cli.process(data.root(), "up", "--base-port", String.valueOf(basePort));
        command.command().addAll(List.of(options));
        // Names must survive a server whose locale is plain ASCII.
        command.environment().put("LC_ALL", "C");
        return command;
    }

    /** Gives a server its settings as shipped, with one change. It reads them at its next start. */
    public void edit(Server server, String old, String replacement) {
        String text = shipped(server.id() + ".yml");
        assertThat(text).contains(old);
        write(server, "settings.yml", text.replace(old, replacement));
    }

    private void write(Server server, String file, String text) {
        try {
            Files.writeString(Files.createDirectories(data.of(server)).resolve(file), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String shipped(String file) {
        try (InputStream content = Server.class.getResourceAsStream(file)) {
            return new String(content.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Run ciconia(String... arguments) {
        return Cli.run(data.root(), arguments);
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
