package org.ciconia.system.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A short run of Jazzer from a fixed seed. {@code -Dfuzz.runs} makes it longer. */
@Order(8)
class FuzzIT {
    @Test
    void everyFailureHasAName(@TempDir Path corpus) throws Exception {
        Message request = new HandmadeSp("stork").request("https://node.invalid/saml/sso");
        List<String> seeds = List.of(
                "RSAMLRequest=" + Forger.deflated(request.xml()) + "&RelayState=a&SigAlg=x&Signature=AAAA",
                "P" + Base64.getEncoder().encodeToString(request.xml().getBytes(UTF_8)),
                "X" + request.xml(),
                "X"
                        + new HandmadeSp("eidas")
                                .forger()
                                .sign(new HandmadeSp("eidas").request("https://node.invalid/"))
                                .xml(),
                "X" + new HandmadeIdp("fuzz").answer(request).xml(),
                "X" + new HandmadeIdp("fuzz").metadata(),
                "X" + new HandmadeSp("saml").metadata(),
                "V19840309",
                "V1984-03-09",
                "VES/DE/1",
                "VFemale",
                "Va@example.org",
                "E<e:PostName>Ávila</e:PostName><e:Thoroughfare>Mayor</e:Thoroughfare>",
                "A<v xmlns='urn:eu:stork:names:tc:STORK:1.0:assertion'><countryCodeAddress>ES</countryCodeAddress><town>Ávila</town><postalCode>05001</postalCode><streetName>Mayor</streetName></v>");
        for (int i = 0; i < seeds.size(); i++) {
            Files.writeString(corpus.resolve("seed-" + i), seeds.get(i));
        }
        String runs = System.getProperty("fuzz.runs", "15000");

        Run jazzer = Run.of(new ProcessBuilder(
                                Run.java(),
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                "-cp",
                                classPath(),
                                "com.code_intelligence.jazzer.Jazzer",
                                "--target_class=" + FuzzTarget.class.getName(),
                                "--instrumentation_includes=org.ciconia.**",
                                "--custom_hook_includes=org.ciconia.**",
                                "-seed=1",
                                "-runs=" + runs,
                                corpus.toString())
                        .directory(Run.scratch().toFile()))
                .succeeded();

        assertThat(jazzer.err()).contains("Done " + runs + " runs");
    }

    /** Jazzer scans every jar before it begins, so the large ones that only other tests need are left out. */
    private static String classPath() {
        return Stream.of(System.getProperty("surefire.test.class.path", System.getProperty("java.class.path"))
                        .split(File.pathSeparator))
                .filter(
                        entry -> !new File(entry)
                                .getName()
                                .matches(
                                        "(driver|playwright|testcontainers|docker|jna|opensaml|guava|archunit|sqlite|postgresql|http|junit|assertj|byte-buddy).*\\.jar"))
                .collect(Collectors.joining(File.pathSeparator));
    }
}
