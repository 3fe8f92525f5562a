package org.ciconia.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.ciconia.system.support.SimpleSamlPhp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The kit on a SAML login that has nothing of Ciconia in it. */
class OtherLoginIT {
    @Test
    void rampsSimpleSamlPhp(@TempDir Path folder) throws Exception {
        try (SimpleSamlPhp peer = new SimpleSamlPhp(folder)) {
            Path login = Files.writeString(
                    folder.resolve("login.yml"),
                    "start: " + peer.protectedPage()
                            + "\nfields:\n  username: ${user}\n  password: ${password}\nsuccess: ${surname}\n");
            Path users = Files.writeString(folder.resolve("users.csv"), "User;Password;Surname\nana;ana-demo;Peña\n");
            JsonNode result = KitRun.of(
                            folder.resolve("out"), "login=" + login, "citizens=" + users, "rates=3,6", "step=2s")
                    .result();
            assertThat(KitRun.sum(result.get("steps"), "count")).isPositive();
            assertThat(result.get("errors")).isEmpty();
            assertThat(result.get("hops").findValuesAsString("request"))
                    .contains("POST /module.php/saml/sp/saml2-acs.php/sp");
        }
    }
}
