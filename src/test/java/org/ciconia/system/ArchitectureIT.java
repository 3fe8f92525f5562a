package org.ciconia.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.system.support.Run;
import org.junit.jupiter.api.Test;

/** The arrows between the modules. */
class ArchitectureIT {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importLocations(Stream.of(
                            "saml-core",
                            "tables",
                            "web-core",
                            "sp-portal",
                            "peps-proxy",
                            "idp-mock",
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
        for (String name : List.of("saml", "tables", "web", "portal", "node", "mock", "cli", "loadtest", "net")) {
            layers = layers.layer(name).definedBy("org.ciconia." + name + "..");
        }
        layers.whereLayer("saml")
                .mayNotAccessAnyLayer()
                .whereLayer("tables")
                .mayNotAccessAnyLayer()
                .whereLayer("web")
                .mayOnlyAccessLayers("saml")
                .whereLayer("portal")
                .mayOnlyAccessLayers("web", "saml")
                .whereLayer("node")
                .mayOnlyAccessLayers("web", "saml")
                .whereLayer("mock")
                .mayOnlyAccessLayers("web", "saml", "tables")
                .whereLayer("net")
                .mayNotAccessAnyLayer()
                .whereLayer("cli")
                .mayOnlyAccessLayers("saml", "net")
                .whereLayer("loadtest")
                .mayOnlyAccessLayers("tables")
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
    void onlyTheSamlCoreParsesOrSignsXml() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.ciconia.saml..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javax.xml..", "org.apache.xml.security..")
                .check(CLASSES);
    }
}
