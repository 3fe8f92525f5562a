package org.ciconia.system.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.ciconia.common.Programs;
import org.ciconia.devkit.demo.Postgres;
import org.junit.jupiter.api.Assumptions;

/** What a test needs of the machine. Without it the test is skipped by name, or fails under {@code CI=true}. */
public final class Needs {
    private Needs() {}

    public static String tool(String name) {
        Optional<Path> found = Programs.find(name).findFirst();
        require(found.isPresent(), name + " is not installed");
        return found.orElseThrow().toString();
    }

    /** A program of the virtual environment that holds pysaml2 and SATOSA. */
    public static String pythonTool(String name) {
        Path program = Path.of("/opt/ciconia-python/bin", name);
        require(Files.isExecutable(program), "pysaml2 and SATOSA are not installed in /opt/ciconia-python");
        return program.toString();
    }

    /** The program that runs another in a network of its own. */
    public static String networkNamespace() {
        tool("ip");
        String unshare = tool("unshare");
        require(Run.of(unshare, "-rn", "true").exit() == 0, "this user may not make a network namespace");
        return unshare;
    }

    public static void root() {
        require("root".equals(System.getProperty("user.name")), "this needs root");
    }

    public static Path file(String path) {
        require(Files.exists(Path.of(path)), path + " is not installed");
        return Path.of(path);
    }

    public static void postgres() {
        require(Postgres.serverPrograms().isPresent(), "the PostgreSQL server is not installed");
    }

    public static void ipv6() {
        require(Demo.shared().layout().addresses().contains("::1"), "this machine has no IPv6 loopback address");
    }

    /** Other people's files are not part of the project, so even CI may lack them. */
    public static Path samples(String name) {
        Path path = Run.HOME
                .resolve(System.getenv().getOrDefault("CICONIA_SAMPLES", "../shared/samples"))
                .resolve(name);
        Assumptions.assumeTrue(Files.exists(path), "the third-party samples are absent: " + name);
        return path;
    }

    /** Linux has all of 127.0.0.0/8. */
    public static void secondLoopbackAddress() {
        try (java.net.Socket socket = new java.net.Socket()) {
            socket.bind(new java.net.InetSocketAddress("127.0.0.2", 0));
        } catch (java.io.IOException e) {
            require(false, "this machine has no address 127.0.0.2");
        }
    }

    public static void require(boolean present, String otherwise) {
        if (!present && "true".equals(System.getenv("CI"))) {
            throw new AssertionError(otherwise);
        }
        Assumptions.assumeTrue(present, otherwise);
    }
}
