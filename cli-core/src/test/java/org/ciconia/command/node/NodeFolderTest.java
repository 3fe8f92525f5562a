package org.ciconia.command.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeFolderTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ciconia:\n  listen:\n    admin-port: 9001",
                "ciconia: {listen: {port: 9000, admin-port: 9001}}",
                "ciconia.listen.admin-port: '9001'",
                "ciconia:\n  listen.adminPort: 9001\n  listen.admin-tls:",
                "ciconia.listen.admin-port: 8001\n---\nciconia.listen.admin_port: 9001"
            })
    void theAdminPortIsFoundHoweverItIsWritten(String settings) throws IOException {
        assertThat(nodeWith(settings).adminUrl()).contains("http://localhost:9001");
    }

    @Test
    void anAdminCertificateMeansHttps() throws IOException {
        assertThat(nodeWith("ciconia.listen: {admin-port: 9001, admin-tls: a.pem}")
                        .adminUrl())
                .contains("https://localhost:9001");
    }

    @Test
    void aPortFromTheEnvironmentIsNotGuessed() throws IOException {
        assertThat(nodeWith("ciconia.listen.admin-port: ${ADMIN_PORT:9001}").adminUrl())
                .isEmpty();
    }

    @Test
    void brokenSettingsAreNamedByLineAndNotQuoted() throws IOException {
        NodeFolder node = nodeWith("a: 1\npassword: hunter2: x");

        assertThatThrownBy(node::adminUrl)
                .hasMessageEndingWith("is not valid YAML at line 2.")
                .hasNoCause();
    }

    private NodeFolder nodeWith(String settings) throws IOException {
        NodeFolder node = new NodeFolder(folder);
        Files.writeString(node.settings(), settings);
        return node;
    }
}
