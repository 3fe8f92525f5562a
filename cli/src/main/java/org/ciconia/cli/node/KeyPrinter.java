package org.ciconia.cli.node;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ciconia.command.Context;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.keys.KeyFolder;
import org.ciconia.identity.keys.Rollover;
import org.ciconia.identity.keys.Stage;
import org.ciconia.saml.inspect.Report;
import org.jspecify.annotations.Nullable;

/**
 * Prints keys with their stages, and says when each one's next step is safe.
 *
 * @param demo whether the keys are the demo's, where every step is safe at once
 */
record KeyPrinter(KeyFolder keys, boolean demo, boolean json, Context context) {
    record Line(
            String name,
            String purpose,
            String stage,
            Report.@Nullable Certificate certificate,
            Report.@Nullable Certificate twin,
            Rollover.@Nullable Next next) {}

    void printAll() {
        List<Line> lines = keys.list().stream().map(this::line).toList();
        context.print(
                json,
                lines,
                () -> lines.forEach(line -> {
                    Rollover.Next next = line.next();
                    context.print(inWords(line) + (next == null ? "" : ", " + next.step() + " " + when(next)));
                }));
    }

    /** Prints a key that has changed, and the next steps for the keys of its purpose. */
    void printChanged(KeyFolder.Key key) {
        context.print(json, line(key), () -> context.print(inWords(line(key))));
        for (KeyFolder.Key other : keys.list()) {
            if (other.purpose() == key.purpose()) {
                next(other)
                        .ifPresent(next -> context.progress(
                                "'keys " + next.step() + " " + other.name() + "' " + when(next) + "."));
            }
        }
    }

    private Line line(KeyFolder.Key key) {
        // A retired key's file may have been deleted.
        Optional<Credential> read =
                Optional.of(key).filter(kept -> kept.stage() != Stage.RETIRED).map(kept -> keys.read(kept.name()));
        Function<Credential, Report.Certificate> shown = one -> Report.Certificate.of(one.certificate());
        return new Line(
                key.name(),
                key.purpose().key(),
                key.stage().key(),
                read.map(shown).orElse(null),
                read.map(Credential::twin).map(shown).orElse(null),
                next(key).orElse(null));
    }

    private Optional<Rollover.Next> next(KeyFolder.Key key) {
        return new Rollover(keys).next(key).map(next -> demo ? new Rollover.Next(next.step(), true, null) : next);
    }

    private static String when(Rollover.Next next) {
        if (next.safe()) {
            return "is safe now";
        }
        return next.safeFrom() == null
                ? "is safe only once partners trust its issuer"
                : "is safe from " + next.safeFrom();
    }

    private static String inWords(Line line) {
        Report.Certificate certificate = line.certificate();
        Report.Certificate twin = line.twin();
        return "%-14s %-10s".formatted(line.name(), line.stage())
                + (certificate == null
                        ? ""
                        : certificate.key() + ", until " + certificate.notAfter() + ", SHA-256 " + certificate.sha256())
                + (twin == null ? "" : ", with a twin of SHA-256 " + twin.sha256());
    }
}
