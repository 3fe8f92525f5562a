package org.ciconia.cli.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.stream.Stream;
import org.ciconia.cli.CommandRun;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.KeyMaker;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemeCheckCommandTest {
    private static final String ANCHOR = Certificates.base64(
            new KeyMaker(Clock.systemUTC()).authority("Invented authority").certificate());

    @TempDir
    Path work;

    @Test
    void aSchemeWithoutItsProfileIsToldTheRightOne() throws IOException {
        assertThat(check(ANCHOR)).contains("--profile wallet").doesNotContain("oidc");
    }

    @Test
    void oneMistakeDoesNotHideAnother() throws IOException {
        assertThat(check(ANCHOR, "--profile", "wallet")).contains("wallet-link-invalid", "pid-identifier-unfit");
        assertThat(check("anchor.pem", "--profile", "wallet"))
                .contains("wallet-link-invalid", "scheme-invalid", "pid-identifier-unfit");
    }

    private String check(String anchor, String... options) throws IOException {
        Path file = Files.writeString(work.resolve("scheme.json"), """
                {"id": "https://wallet.example.org", "link": "ftp://wallet",
                 "issuers": [{"id": "pid", "anchors": ["%s"], "identifier": "family_name"}]}""".formatted(anchor));
        CommandRun run = CommandRun.run(
                Stream.concat(Stream.of("idp", "check", file.toString(), "--offline"), Stream.of(options))
                        .toList());
        assertThat(run.exit()).as(run.err()).isEqualTo(1);
        return run.out();
    }
}
