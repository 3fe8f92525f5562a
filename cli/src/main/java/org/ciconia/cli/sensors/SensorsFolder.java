package org.ciconia.cli.sensors;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.command.Context;
import org.ciconia.command.node.SettingsFile;

/** The sensors server's folder within a data folder, be that a demo's or not. */
record SensorsFolder(Path root) {
    static final String MODULE = "sensors";
    private static final String USUAL_PORT = "9100";

    static SensorsFolder of(Context context) {
        return new SensorsFolder(context.data().resolve(MODULE));
    }

    Path settings() {
        return root.resolve("settings.yml");
    }

    Path adminToken() {
        return setting("sensors.admin-token")
                .map(root::resolve)
                .orElseGet(() -> root.resolve(setting("sensors.read-token").orElse("read.token"))
                        .resolveSibling("admin.token"));
    }

    /** Empty if no server has been set up here, or if the port is a placeholder that only the server resolves. */
    Optional<String> url() {
        String scheme = setting("server.ssl.certificate").isPresent() ? "https" : "http";
        return Optional.of(setting("sensors.port").orElse(USUAL_PORT))
                .filter(port -> Files.isDirectory(root) && port.matches("\\d+"))
                .map(port -> scheme + "://localhost:" + port);
    }

    /** What a demo has written wins, as it does for the server. */
    private Optional<String> setting(String name) {
        return Stream.of(root.resolve("demo.yml"), settings())
                .filter(Files::exists)
                .flatMap(file -> SettingsFile.read(file).value(name).stream())
                .findFirst();
    }
}
