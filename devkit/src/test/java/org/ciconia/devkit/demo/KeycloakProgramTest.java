package org.ciconia.devkit.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThatCode;

import java.nio.file.Path;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeycloakProgramTest {
    @Test
    void fetchingLeavesNoFolderNamedAfterAMavenProperty(@TempDir Path folder) {
        String artifact = "org.jsoup:jsoup:" + Jsoup.class.getPackage().getImplementationVersion();

        assumeThatCode(() -> KeycloakProgram.unpack(artifact, folder))
                .as("Maven is on the PATH and has its dependency plugin")
                .doesNotThrowAnyException();

        assertThat(folder.toFile().list()).contains("org").noneMatch(name -> name.contains("${"));
    }
}
