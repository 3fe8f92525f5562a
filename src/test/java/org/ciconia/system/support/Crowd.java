package org.ciconia.system.support;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;

/** A demo whose German node also knows handmade service providers of each profile, and IdPs of each policy. */
public final class Crowd {
    private static final KeyMaker KEYS = new KeyMaker(Clock.systemUTC());
    private static final Credential FIRST = KEYS.forMessages("first");
    private static final Credential SECOND = KEYS.forMessages("second");
    private static final Map<String, String> POLICIES = Map.of(
            "response", "signs: response",
            "assertion", "signs: assertion",
            "both", "signs: both",
            "either", "signs: either",
            "old", "algorithms: [rsa-sha256, rsa-sha1], allow-unencrypted: true",
            "other-level", "non-notified: ['urn:test:level']");

    /** Invented people, and an invented firm. */
    private static final String CITIZENS = """
            country,username,password,level,givenName,surname,dateOfBirth,gender,streetName,streetNumber,town,postalCode,countryCodeAddress,LegalPersonIdentifier,LegalName,actsFor
            DE,greta,x,substantial,Greta,Köhlbrand,1978-05-21
            ES,lucia,x,substantial,Lucía,Castañeda,1984-03-09,F,Calle Mayor,7,Ávila,05001,ES
            ES,month,x,high,Mar,Peña,1950-06
            EL,nikos,x,high,Nikos | Νίκος,Papadopoulos | Παπαδόπουλος,1990-09-14,M,Ερμού,3,Αθήνα,10563,EL,094000000,Πελαργός ΑΕ
            EL,zoe,x,high,Zoe,Daskala,1961-02-03,,,,,,,,,nikos
            EL,child,x,high,Zoi,Mikri,2024-01-01
            """;

    private static Demo demo;

    private Crowd() {}

    public static HandmadeSp sp(String profile) {
        return new HandmadeSp(profile, FIRST);
    }

    public static HandmadeIdp idp(String policy) {
        return new HandmadeIdp(policy, FIRST, SECOND);
    }

    public static String sso() throws IOException {
        return demo().url(Server.NODE_DE) + "/saml/sso";
    }

    public static synchronized Demo demo() throws IOException {
        if (demo == null) {
            Demo made = new Demo();
            Path root = made.data().root();
            StringBuilder parties = new StringBuilder();
            for (String profile : List.of("stork", "eidas", "saml")) {
                Files.writeString(
                        root.resolve(profile + ".xml"), "\uFEFF" + sp(profile).metadata());
                parties.append("    - {name: sp-%s, kind: sp, profile: %1$s, country: DE, metadata: [../%1$s.xml]}\n"
                        .formatted(profile));
            }
            for (var policy : POLICIES.entrySet()) {
                Files.writeString(
                        root.resolve(policy.getKey() + ".xml"),
                        idp(policy.getKey()).metadata(),
                        StandardCharsets.UTF_16);
                parties.append("    - {name: %s, kind: idp, level: high, country: DE, metadata: [../%1$s.xml], %s}\n"
                        .formatted(policy.getKey(), policy.getValue()));
            }
            made.edit(Server.NODE_DE, "    - name: es\n", parties + "    - name: es\n");
            demo = made.up(
                    "--citizens",
                    Files.writeString(root.resolve("citizens.csv"), CITIZENS).toString());
        }
        return demo;
    }
}
