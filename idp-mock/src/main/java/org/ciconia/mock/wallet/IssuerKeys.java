package org.ciconia.mock.wallet;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Clock;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.web.settings.Settings;

/** The key that signs PIDs and their status list, with its authority's certificate. */
record IssuerKeys(Credential signer) {
    static final String NAME = "Ciconia test PID provider, not for real people";

    /** The authority's own key is thrown away, so it can vouch for nobody else. */
    static IssuerKeys generate(Clock clock) {
        KeyMaker maker = new KeyMaker(clock);
        return new IssuerKeys(
                maker.forMetadata(NAME, maker.authority("Ciconia test PID authority, not for real people")));
    }

    static IssuerKeys keptIn(Path file, Clock clock) {
        if (Files.notExists(file)) {
            generate(clock).signer().write(file);
        }
        Credential signer = Credential.read(file);
        Settings.check(
                signer.chain().size() == 2 && signer.key().getAlgorithm().equals("EC"),
                file + " must hold an EC key, its certificate and its authority's. Delete it to have them made");
        return new IssuerKeys(signer);
    }

    X509Certificate anchor() {
        return signer.chain().get(1);
    }
}
