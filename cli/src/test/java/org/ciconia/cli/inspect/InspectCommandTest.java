package org.ciconia.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.ciconia.cli.CommandRun;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.publish.MetadataWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Returns the exit code of an inspection that is given no signer. */
class InspectCommandTest {
    private static final String SIGNED = new String(
            new MetadataWriter(
                            new Endpoints("https://service.invalid"),
                            new KeyRing(List.of(new KeyMaker(Clock.systemUTC()).onCurve("signer")), List.of()),
                            Clock.systemUTC())
                    .sp(),
            UTF_8);

    @TempDir
    Path folder;

    @Test
    void anIntactDocumentPasses() throws IOException {
        assertThat(inspect(SIGNED).exit()).isZero();
    }

    @Test
    void aDocumentThatWasChangedAfterSigningFails() throws IOException {
        CommandRun typed = inspect(SIGNED.replace("/saml/acs", "/saml/other"));

        assertThat(typed.out()).contains("signature-invalid");
        assertThat(typed.exit()).isEqualTo(1);
    }

    @Test
    void aSignatureThatBringsNoCertificateIsNotCalledBroken() throws IOException {
        CommandRun typed = inspect(SIGNED.replaceFirst("(?s)<ds:KeyInfo.*?</ds:KeyInfo>", ""));

        assertThat(typed.out()).contains("signature-unchecked");
        assertThat(typed.exit()).isZero();
    }

    private CommandRun inspect(String document) throws IOException {
        Path file = Files.writeString(folder.resolve("metadata.xml"), document);
        return CommandRun.run(List.of("inspect", "--json", file.toString()));
    }
}
