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
import org.ciconia.system.support.Leg;
import org.ciconia.system.support.Message;
import org.junit.jupiter.api.Test;

/** What leaves a node, and what stays behind. */
class PrivacyIT {
    @Test
    void onlyRequestedAndTickedAttributesCrossTheBorder() throws Exception {
        try (Journey journey = Journey.spanish()) {
            journey.send(journey.before(Server.NODE_ES, "/consent/types").with("optional", "nationalityCode"));
            Message fromIdp = Leg.IDP_ANSWERS_ES.envelope().open(Message.in(Leg.IDP_ANSWERS_ES.reach(journey)));
            Message acrossBorder = Message.in(Leg.ES_ANSWERS_DE.reach(journey));

            assertThat(fromIdp.attributeNames()).contains("EmailAddress", "Gender");
            assertThat(acrossBorder.attributeNames())
                    .containsExactlyInAnyOrder(
                            "eIdentifier", "givenName", "surname", "dateOfBirth", "nationalityCode", "citizenQAALevel");
            assertThat(acrossBorder.xml()).doesNotContain("lucia");
        }
    }

    @Test
    void tickingWhatWasNotRequestedReleasesNothing() {
        try (Journey journey = Journey.spanish()) {
            journey.send(journey.before(Server.NODE_ES, "/consent/types").with("optional", "gender"));
            assertThat(Message.in(Leg.ES_ANSWERS_DE.reach(journey)).attributeNames())
                    .contains("surname")
                    .doesNotContain("gender");
        }
    }

    @Test
    void whatAPeerAddsUnaskedIsNotPassedOn() throws Exception {
        try (Journey journey = Journey.spanish()) {
            journey.send(Leg.ES_ANSWERS_DE.altered(
                    journey,
                    m -> m.attribute("eMail")
                            .set("Attribute", "Name", "http://www.stork.gov.eu/1.0/gender")
                            .text("AttributeValue", "F")));
            assertThat(Message.in(Leg.DE_ANSWERS_PORTAL.reach(journey)).attributeNames())
                    .contains("surname")
                    .doesNotContain("gender");
        }
    }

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
