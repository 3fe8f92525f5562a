package org.ciconia.cli.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.Base64;
import java.util.stream.Stream;
import org.ciconia.command.node.AuthorityFiles;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.model.Country;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuthorityFilesTest {
    @TempDir
    Path work;

    private NodeFolder node;
    private AuthorityFiles files;

    @BeforeEach
    void name() throws IOException {
        work = work.toRealPath();
        node = new NodeFolder(work.resolve("es"));
        files = new AuthorityFiles(node);
    }

    @Test
    void theKeyGoesBesideTheNodeAndNoFileOfTheNodeHoldsIt() throws IOException {
        Path file = init(null);

        assertThat(file).isEqualTo(work.resolve("es-authority/authority.pem"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(file.resolveSibling(".gitignore")).hasContent("*");
        String secret =
                Base64.getEncoder().encodeToString(Credential.read(file).key().getEncoded());
        try (Stream<Path> all = Files.walk(node.root())) {
            assertThat(all.filter(one -> one.toString().endsWith(".pem")))
                    .isNotEmpty()
                    .allSatisfy(one -> assertThat(Files.readString(one).replaceAll("\\s", ""))
                            .doesNotContain(secret));
        }
    }

    @Test
    void anEarlierNodesKeyIsNeitherOverwrittenNorTakenForOurs() throws IOException {
        Path first = init(null);
        String earlier = Files.readString(first);
        Files.move(node.root(), work.resolve("given up"));

        Path second = init(null);

        assertThat(first).hasContent(earlier);
        assertThat(files.find()).contains(second);
        Files.delete(second);
        assertThat(files.find()).isEmpty();
    }

    @Test
    void aPlaceThatIsUnsafeOrUnusableIsRefusedBeforeTheNodeIsMade() throws IOException {
        Path taken = Files.writeString(work.resolve("taken.pem"), "precious");
        Path link = Files.createSymbolicLink(work.resolve("link"), Files.createDirectory(node.root()));

        assertThatThrownBy(() -> init(taken)).hasMessageContaining("never overwritten");
        assertThatThrownBy(() -> init(node.root().resolve("new/a.pem"))).hasMessageContaining("is inside");
        assertThatThrownBy(() -> init(link.resolve("a.pem"))).hasMessageContaining("is inside");
        assertThatThrownBy(() -> init(taken.resolve("a.pem"))).hasMessageContaining("cannot write");
        assertThat(taken).hasContent("precious");
        assertThat(node.root()).isEmptyDirectory();
    }

    @Test
    void aNamedFileInACheckoutIsIgnored() throws IOException {
        Files.createDirectory(work.resolve(".git"));
        Path ignored =
                Files.writeString(Files.createDirectory(work.resolve("safe")).resolve(".gitignore"), "*.log");

        init(work.resolve("safe/our [key].pem"));

        assertThat(ignored).hasContent("*.log\n/our\\ \\[key].pem\n");
    }

    @Test
    void theFirstReleasesKeyIsMovedOutWhole() throws IOException {
        Path usual = init(null);
        String key = Files.readString(Files.move(usual, node.keys().authority()));
        Files.writeString(usual, "another node's");

        assertThat(files.moveOutOfTheNode()).get().asString().contains("Moved", "authority-2.pem", "offline");

        assertThat(node.keys().authority()).doesNotExist();
        assertThat(usual).hasContent("another node's");
        assertThat(files.find().orElseThrow()).hasContent(key);
        assertThat(files.moveOutOfTheNode()).isEmpty();
    }

    @Test
    void aKeyThatCannotBeMovedStaysAndIsNamed() throws IOException {
        String key = Files.readString(
                Files.move(init(work.resolve("a.pem")), node.keys().authority()));
        Files.createFile(files.usualFolder());

        assertThat(files.moveOutOfTheNode()).get().asString().contains("is still in");
        assertThat(node.keys().authority()).hasContent(key);
    }

    private Path init(Path keyFile) throws IOException {
        URI url = URI.create("https://node.invalid");
        return node.create(
                new Country("ES"),
                url,
                new NodeFolder.OwnAuthority(keyFile, url.resolve("/list")),
                8412,
                false,
                new KeyMaker(Clock.systemUTC())::onCurve);
    }
}
