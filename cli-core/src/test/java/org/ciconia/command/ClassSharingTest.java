package org.ciconia.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassSharingTest {
    private ClassSharing sharing;

    @BeforeEach
    void unpack(@TempDir Path folder) throws IOException {
        Files.createFile(folder.resolve(UnpackedJars.SIZE));
        sharing = new ClassSharing(new ServerProgram(Files.createFile(folder.resolve("node-app.jar"))));
    }

    @Test
    void anArchiveIsAskedForOnceAndThenUsed() throws IOException {
        assertThat(sharing.with(List.of())).contains("-DclassArchive=" + sharing.archive());

        Files.createFile(Path.of(sharing.archive() + ".log"));
        assertThat(sharing.with(List.of())).isEmpty();

        Files.createFile(sharing.archive());
        assertThat(sharing.with(List.of("-Xmx1g")))
                .containsExactly("-XX:SharedArchiveFile=" + sharing.archive(), "-Xmx1g");
    }

    @Test
    void theUsersOwnChoiceStands() throws IOException {
        for (String option : List.of("-Xshare:off", "-XX:SharedArchiveFile=own.jsa", "-XX:AOTCache=own.aot")) {
            assertThat(sharing.with(List.of(option))).containsExactly(option);
        }
    }

    @Test
    void onlyTheListOfAServerThatIsGoneIsRemoved() throws IOException {
        Path running = Files.createFile(
                Path.of(sharing.archive() + ".pid" + ProcessHandle.current().pid()));
        Path gone = Files.createFile(Path.of(sharing.archive() + ".pid2000000000.draft"));
        sharing.with(List.of());

        assertThat(running).exists();
        assertThat(gone).doesNotExist();
    }
}
