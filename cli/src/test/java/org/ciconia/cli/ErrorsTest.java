package org.ciconia.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.stream.Stream;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.problem.InvalidInput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class ErrorsTest {
    @Test
    void aBugKeepsItsStackTrace() {
        assertThat(printedFor(new IllegalArgumentException("a bug")))
                .contains("IllegalArgumentException: a bug", "\tat ")
                .doesNotContain("ciconia: ");
    }

    @Test
    void aUsersMistakeGetsOneLine() {
        assertThat(printedFor(new InvalidInput("a mistake")).lines()).containsExactly("ciconia: a mistake");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "keys request signing-1 --subject nonsense",
                "keys import signing missing.p12 --password-file @/token.pkcs11",
                "keys import signing @/token.pkcs11",
                "sp check @/token.pkcs11 --proxy nowhere:8",
                "inspect a\0b"
            })
    void badInputThatALibraryRefusesGetsOneLine(String command, @TempDir Path folder) throws IOException {
        Path node = folder.resolve("node");
        new NodeFolder(node)
                .create(
                        new Country("ES"),
                        URI.create("https://node.invalid"),
                        8412,
                        false,
                        new KeyMaker(Clock.systemUTC())::onCurve);
        Files.writeString(node.resolve("token.pkcs11"), "library=missing\nslot=none\npin-file=pin\nlabel=key\n");

        CommandRun typed = CommandRun.run(Stream.of((command + " --data @").split(" "))
                .map(word -> word.replace("@", node.toString()))
                .toList());

        assertThat(typed.exit()).isEqualTo(1);
        assertThat(typed.err()).startsWith("ciconia: ").hasLineCount(1);
    }

    private static String printedFor(RuntimeException thrown) {
        Runnable failing = () -> {
            throw thrown;
        };
        CommandLine root = Ciconia.commandLine(CommandLine.defaultFactory());
        StringWriter err = new StringWriter();
        root.addSubcommand("fail", CommandSpec.wrapWithoutInspection(failing)).setErr(new PrintWriter(err, true));

        assertThat(root.execute("fail")).isEqualTo(1);
        return err.toString();
    }
}
