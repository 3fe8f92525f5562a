package org.ciconia.cli.sensors;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.command.Context;
import org.ciconia.command.node.SettingsFile;
import org.ciconia.common.CommandFailure;

/** The sensors server's folder within a data folder, be that a demo's or not. */
record SensorsFolder(Path root) {
    static final String MODULE = "sensors";
    private static final Pattern ADDRESS_NOTE = Pattern.compile("(http://\\S+) (\\d{1,18})");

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

    /** Where the running server says that it listens. The settings cannot tell, as --set overrides them. */
    Optional<String> url() {
        Path file = adminToken().resolveSibling("admin.address");
        try {
            Matcher note = ADDRESS_NOTE.matcher(Files.readString(file).strip());
            // A server that was killed leaves its note, and another program may have its port by now.
            return note.matches()
                            && ProcessHandle.of(Long.parseLong(note.group(2))).isPresent()
                    ? Optional.of(note.group(1))
                    : Optional.empty();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new CommandFailure("Cannot read " + file + ": " + e);
        }
    }

    /** What a demo has written wins, as it does for the server. */
    private Optional<String> setting(String name) {
        return Stream.of(root.resolve("demo.yml"), settings())
                .filter(Files::exists)
                .flatMap(file -> SettingsFile.read(file).value(name).stream())
                .findFirst();
    }
}
