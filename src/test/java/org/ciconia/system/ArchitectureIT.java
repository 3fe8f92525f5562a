package org.ciconia.system;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.Source;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.ciconia.system.support.Modules;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the arrows between modules and between packages. It reads every module that the top pom lists. */
class ArchitectureIT {
    private static final String MOCK_SAML = "org.ciconia.mock.saml..";
    private static final String[] XML = {"javax.xml..", "org.w3c.dom..", "org.xml.sax..", "org.apache.xml.security.."};

    /** Each module, and the modules that it may use. A new module fails the test until it has a line here. */
    private static final Map<String, String> ARROWS = Map.ofEntries(
            Map.entry("common", ""),
            Map.entry("identity-core", ""),
            Map.entry("fetch", "identity-core"),
            Map.entry("saml-core", "identity-core fetch"),
            Map.entry("oidc-core", "identity-core fetch"),
            Map.entry("wallet-core", "identity-core fetch oidc-core"),
            Map.entry("web-core", "identity-core"),
            Map.entry("registry", "identity-core fetch saml-core oidc-core wallet-core web-core"),
            Map.entry("sp-portal", "identity-core fetch saml-core oidc-core web-core"),
            Map.entry("peps-proxy", "identity-core fetch saml-core oidc-core wallet-core web-core registry"),
            Map.entry("idp-mock", "common identity-core fetch saml-core web-core registry"),
            Map.entry("sensors", "common identity-core"),
            Map.entry("cli-core", "common identity-core fetch"),
            Map.entry("devkit", "common identity-core fetch saml-core cli-core"),
            Map.entry("netlab", "common identity-core cli-core devkit"),
            Map.entry("cli", "common identity-core fetch saml-core oidc-core wallet-core cli-core devkit netlab"),
            Map.entry("loadtest", "common identity-core saml-core cli-core devkit"),
            Map.entry("src/test/kit", "identity-core"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(modules().map(ArchitectureIT::classesOf).toList());

    static Stream<String> modules() {
        return Modules.names().stream().filter(module -> !module.equals("src/test") && !module.equals("dist"));
    }

    @ParameterizedTest
    @MethodSource("modules")
    void aModuleUsesOnlyThoseBelowIt(String module) {
        assertThat(ARROWS).containsKey(module);
        List<String> allowed = List.of((module + " " + ARROWS.get(module)).split(" "));
        List<JavaClass> own =
                CLASSES.stream().filter(type -> isIn(module, type)).toList();

        assertThat(own).isNotEmpty();
        assertThat(own.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> use.getTargetClass().getPackageName().startsWith("org.ciconia."))
                        .filter(use -> allowed.stream()
                                .noneMatch(other ->
                                        isIn(other, use.getTargetClass().getBaseComponentType())))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("org.ciconia.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theCoresKnowNoSpringAndNoServlet() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "org.ciconia.identity..",
                        "org.ciconia.fetch..",
                        "org.ciconia.saml..",
                        "org.ciconia.oidc..",
                        "org.ciconia.wallet..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "jakarta.servlet..")
                .check(CLASSES);
    }

    /** So identity-core, web-core and the node's login know no XML. */
    @Test
    void onlyTheTwoSamlStacksParseOrSignXml() {
        noClasses()
                .that()
                .resideOutsideOfPackages("org.ciconia.saml..", MOCK_SAML, "org.ciconia.testkit..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(XML)
                .check(CLASSES);
    }

    @Test
    void theNodesLoginAndLogoutKnowNoProtocol() {
        noClasses()
                .that()
                .resideInAnyPackage("org.ciconia.node.login..", "org.ciconia.node.logout..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..saml..",
                        "..oidc..",
                        "..wallet..",
                        "org.ciconia.node.face..",
                        "org.ciconia.node.source..",
                        "org.ciconia.registry..")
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

    /** Of saml-core, the mock may use only what the registry knows of a party. It signs and verifies with OpenSAML alone. */
    @Test
    void theMockSharesNoMessageCodeWithTheNode() {
        String shared = "party\\..*|trust\\.PartyRule|profile\\.Profile|crypto\\.CipherSuite\\$EncryptionKey"
                + "|metadata\\.(Endpoints|Entity\\$SpRole.*)";
        noClasses()
                .that()
                .resideInAPackage("org.ciconia.mock..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("org\\.ciconia\\.saml\\.(?!(" + shared + ")$).*")
                .orShould()
                .dependOnClassesThat()
                .resideInAPackage("org.ciconia.wallet..")
                .orShould()
                .callMethodWhere(target(nameMatching("sign|verifies"))
                        .and(target(owner(resideInAPackage("org.ciconia.identity..")))))
                .check(CLASSES);
    }

    /** The forger is a check on the product only as long as it signs and encrypts with other code. */
    @Test
    void theTestKitTakesOnlyKeysFromTheProduct() {
        noClasses()
                .that()
                .resideInAPackage("org.ciconia.testkit..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "org\\.ciconia\\.(?!testkit\\.|identity\\.crypto\\.(Certificates|Credential|Crypto|KeyMaker|SecretFiles)$).*")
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

    private static Path classesOf(String module) {
        return Run.HOME.resolve(module + "/target/classes");
    }

    private static boolean isIn(String module, JavaClass type) {
        return type.getSource()
                .map(Source::getUri)
                .filter(uri -> uri.getScheme().equals("file") && Path.of(uri).startsWith(classesOf(module)))
                .isPresent();
    }
}
