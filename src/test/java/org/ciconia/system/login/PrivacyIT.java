package org.ciconia.system.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.UsesSharedDemo;
import org.junit.jupiter.api.Test;

/** What the servers keep of a login. */
@UsesSharedDemo
class PrivacyIT {
    @Test
    void noValueIsWrittenInClearToADatabaseOrALog() throws IOException {
        try (Journey halted = Journey.spanish();
                Journey finished = Journey.spanish();
                Stream<Path> files = Files.walk(Demo.shared().data().root())) {
            halted.before(Server.NODE_ES, "/consent/values");
            String identifier =
                    finished.finish().attributes().get("eIdentifier").get(0);
            List<Path> written = files.filter(file -> file.toString().matches(".*\\.(db|db-wal|log)"))
                    .toList();

            assertThat(written).hasSizeGreaterThanOrEqualTo(8);
            for (Path file : written) {
                String content = new String(Files.readAllBytes(file), UTF_8);
                assertThat(Stream.of("Castañeda", "1984-03-09", "lucia", identifier)
                                .filter(content::contains))
                        .as("found in %s", file)
                        .isEmpty();
            }
        }
    }
}
