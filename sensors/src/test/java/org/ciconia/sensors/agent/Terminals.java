package org.ciconia.sensors.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.Prerequisites;

/** A pseudo-terminal from socat. The agent opens it, and the test plays the station on socat's own input and output. */
final class Terminals implements AutoCloseable {
    private final Process socat;
    private final StringBuilder heard = new StringBuilder();

    Terminals(Path port) throws IOException {
        socat = new ProcessBuilder(Prerequisites.tool("socat"), "PTY,raw,echo=0,link=" + port, "STDIO").start();
        Await.until("socat has made its terminal", () -> Files.exists(port));
    }

    void say(String text) throws IOException {
        socat.getOutputStream().write(text.getBytes(ISO_8859_1));
        socat.getOutputStream().flush();
    }

    /** All that the agent has written so far. */
    String heard() {
        try {
            InputStream in = socat.getInputStream();
            return heard.append(new String(in.readNBytes(in.available()), ISO_8859_1))
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        socat.destroy();
        socat.onExit().join();
    }
}
