package org.ciconia.system;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.ciconia.system.support.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The arrows between the modules. */
class ArchitectureIT {
    private static final String MOCK_SAML = "org.ciconia.mock.saml..";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importLocations(Stream.of(
                            "saml-core",
                            "common",
                            "web-core",
                            "registry",
                            "sp-portal",
                            "peps-proxy",
                            "idp-mock",
                            "cli-core",
                            "devkit",
                            "cli",
                            "loadtest",
                            "netlab")
                    .map(module -> Location.of(URI.create("jar:"
                            + Run.HOME
                                    .resolve(module + "/target/" + module + ".jar")
                                    .toUri() + "!/")))
                    .toList());

    @Test
    void modulesDependOnlyDownwards() {
        var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String name : List.of(
                "saml",
                "common",
                "web",
                "registry",
                "portal",
                "node",
                "mock",
                "command",
                "devkit",
                "cli",
                "loadtest",
                "net")) {
            layers = layers.layer(name).definedBy("org.ciconia." + name + "..");
        }
        layers.whereLayer("saml")
                .mayNotAccessAnyLayer()
                .whereLayer("common")
                .mayNotAccessAnyLayer()
                .whereLayer("web")
                .mayNotAccessAnyLayer()
                .whereLayer("registry")
                .mayOnlyAccessLayers("web", "saml")
                .whereLayer("portal")
                .mayOnlyAccessLayers("web", "saml")
                .whereLayer("node")
                .mayOnlyAccessLayers("registry", "web", "saml")
                .whereLayer("mock")
                .mayOnlyAccessLayers("registry", "web", "saml", "common")
                .whereLayer("command")
                .mayOnlyAccessLayers("common")
                .whereLayer("devkit")
                .mayOnlyAccessLayers("common", "command", "saml")
                .whereLayer("net")
                .mayOnlyAccessLayers("common", "command", "devkit")
                .whereLayer("cli")
                .mayOnlyAccessLayers("common", "command", "devkit", "saml", "net")
                .whereLayer("loadtest")
                .mayOnlyAccessLayers("common")
                .check(CLASSES);
    }

    @Test
    void theSamlCoreKnowsNoSpringAndNoServlet() {
        noClasses()
                .that()
                .resideInAPackage("org.ciconia.saml..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "jakarta.servlet..")
                .check(CLASSES);
    }

    @Test
    void onlyTheTwoSamlStacksParseOrSignXml() {
        noClasses()
                .that()
                .resideOutsideOfPackages("org.ciconia.saml..", MOCK_SAML)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javax.xml..", "org.apache.xml.security..")
                .check(CLASSES);
    }

    @Test
    void onlyTheMocksSamlUsesOpenSaml() {
        noClasses()
                .that()
                .resideOutsideOfPackage(MOCK_SAML)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.opensaml..", "net.shibboleth..")
                .check(CLASSES);
    }

    /** It may use the model, the problems, keys, and what the registry knows of a party. */
    @Test
    void theMockSharesNoMessageCodeWithTheNode() {
        String shared = "Limits|(model|problem|party|keys|trust)\\..*|exchange\\.SeenMessages|profile\\.Profile"
                + "|metadata\\.(Endpoints|SpRole.*)"
                + "|crypto\\.(Certificates|Credential|Crypto|EncryptionKey|KeyMaker|KeyRing|Keys|SignatureAlgorithm|Signer|Trust)";
        noClasses()
                .that()
                .resideInAPackage("org.ciconia.mock..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("org\\.ciconia\\.saml\\.(?!(" + shared + ")$).*")
                .orShould()
                .callMethodWhere(target(nameMatching("sign|verifies"))
                        .and(target(owner(resideInAPackage("org.ciconia.saml..")))))
                .check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({"peps-proxy, false", "sp-portal, false", "idp-mock, true"})
    void onlyTheMockIsPackagedWithOpenSaml(String module, boolean packaged) throws IOException {
        try (ZipFile jar = new ZipFile(
                Run.HOME.resolve(module + "/target/" + module + "-app.jar").toFile())) {
            assertThat(jar.stream()
                            .map(ZipEntry::getName)
                            .anyMatch(name -> name.matches(".*(opensaml|java-support).*")))
                    .isEqualTo(packaged);
        }
    }
}
