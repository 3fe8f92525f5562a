package org.ciconia.system.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ciconia.devkit.browser.Arrival;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.model.Country;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What the test login and the check say. */
@UsesSharedDemo
class DiagnosisIT {
    private final Demo demo = Demo.shared();
    private final DemoAdmin es = new DemoAdmin(demo, Server.NODE_ES);
    private final DemoAdmin mock = new DemoAdmin(demo, Server.IDP_MOCK);
    private final String spare = demo.url(Server.IDP_MOCK) + "/es2/metadata/idp";

    @AfterEach
    void reset() {
        es.reset();
        mock.call("PUT", "/api/faults/es2?fault=none", null).ok();
    }

    @ParameterizedTest
    @CsvSource({
        "wrong-key, signature-invalid, false",
        "skewed-clock, message-from-future, false",
        "expired, message-expired, false",
        "wrong-audience, audience-wrong, false",
        "low-level, level-too-low, false",
        "missing-attribute, attribute-missing, false",
        "unencrypted, assertion-not-encrypted, false",
        "replayed, message-replayed, false",
        "slow, answer-slow, true"
    })
    void eachFaultIsNamed(String fault, String code, boolean passes) {
        es.add("idp", "faulty", spare, "level", "substantial").ok();
        assertThat(es.test("faulty", "lucia", null).get("problem").isNull()).isTrue();
        mock.call("PUT", "/api/faults/es2?fault=" + fault, null).ok();

        JsonNode report = es.test("faulty", "lucia", null);
        assertThat(report.get("problem").asString()).isEqualTo(code);
        assertThat(report.get("passed").asBoolean()).isEqualTo(passes);
        assertThat(report.toString()).doesNotContain("Castañeda", "lucia");
    }

    @Test
    void theCommandNamesTheFaultAndItsFix() {
        es.add("idp", "faulty", spare).ok();
        demo.ciconia("fault", "es2", "wrong-audience").succeeded();
        Run run = demo.ciconia("idp", "test", "faulty", "--node", "ES", "--user", "lucia");
        assertThat(run.exit()).isOne();
        assertThat(run.out())
                .contains("Audience: expected " + demo.url(Server.NODE_ES), "someone-else.example", "Fix: ");
    }

    @Test
    void aLinkWorksOnceAndItsAnswerOnlyInItsBrowser() {
        es.add("idp", "draft", spare).ok();
        String link =
                es.call("POST", "/api/parties/draft/test", null).ok().get("url").asString();
        try (Journey admin = new Journey(demo, new LoginChoices(Country.of("ES"), null, "lucia", null), link);
                Journey other = Journey.spanish()) {
            Visit answer = admin.before(Server.NODE_ES, "/saml/acs");
            assertThat(other.open(Visit.get(link)).hop().status()).isEqualTo(410);
            assertThat(other.open(answer).page().text())
                    .contains("cookie-missing")
                    .doesNotContain("Castañeda");
            assertThat(admin.open(answer.without("RelayState")).hop().status()).isEqualTo(400);

            Visit toReport = Visit.get(admin.open(answer).redirect().toString());
            assertThat(other.open(toReport).page().text())
                    .contains("cookie-missing")
                    .doesNotContain("would succeed");
            Arrival report = admin.open(toReport);
            assertThat(report.page().text()).contains("would succeed", "Castañeda Ruiz");
            assertThat(report.page().forms()).isEmpty();
            assertThat(admin.open(answer).redirect()).isEqualTo(toReport.url());
            assertThat(admin.open(toReport).page().text())
                    .contains("would succeed")
                    .doesNotContain("Castañeda");
        }
    }

    @ParameterizedTest
    @CsvSource({"es, mateo", "el, sofia"})
    void aPeerCanBeTestedAndChecked(String peer, String user) {
        DemoAdmin de = new DemoAdmin(demo, Server.NODE_DE);
        JsonNode report = de.test(peer, user, null);
        assertThat(report.get("passed").asBoolean()).as("%s", report).isTrue();
        assertThat(de.call("POST", "/api/parties/" + peer + "/check", null)
                        .ok()
                        .get("reached")
                        .toString())
                .contains("over IPv4");
    }

    @Test
    void theCheckGivesEveryFindingAtOnce(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("idp.xml"), """
                <EntityDescriptor xmlns="urn:oasis:names:tc:SAML:2.0:metadata" entityID="urn:test:poor" validUntil="2020-01-01T00:00:00Z">
                <IDPSSODescriptor protocolSupportEnumeration="urn:oasis:names:tc:SAML:2.0:protocol">
                <SingleSignOnService Binding="urn:oasis:names:tc:SAML:2.0:bindings:SOAP" Location="http://127.0.0.1:9/"/></IDPSSODescriptor></EntityDescriptor>""");
        Run run = demo.ciconia("idp", "check", file.toString(), "--offline", "--json");
        assertThat(run.exit()).isOne();
        assertThat(run.json().findValuesAsString("code"))
                .contains("metadata-unsigned", "metadata-expired", "key-missing", "binding-unsupported");
        assertThat(run.json().findValuesAsString("fix")).doesNotHaveDuplicates();
    }
}
