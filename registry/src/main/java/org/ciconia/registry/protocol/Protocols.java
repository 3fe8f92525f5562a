package org.ciconia.registry.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.ciconia.fetch.ByteSource;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Protocol;
import org.ciconia.identity.problem.InvalidInput;
import org.springframework.stereotype.Component;

/** The protocols that this server speaks. */
@Component
public record Protocols(List<ProtocolSupport> all) {
    public ProtocolSupport of(Definition definition) {
        return of(definition.protocol());
    }

    public ProtocolSupport of(Protocol wanted) {
        return all.stream()
                .filter(support -> support.protocol() == wanted)
                .findFirst()
                .orElseThrow(() -> new InvalidInput("This server does not speak " + wanted.title()
                        + ", so it takes no party with the profile " + wanted.key() + ". Register it at a node."));
    }

    public boolean include(Protocol protocol) {
        return all.stream().anyMatch(support -> support.protocol() == protocol);
    }

    /** For a party in the settings. Only there may a source be a file, so that no caller of the API can read the server's files. */
    public Submission loadDeclared(Definition wanted) {
        try {
            return of(wanted).load(wanted, Protocols::declared);
        } catch (UncheckedIOException | InvalidPathException e) {
            throw new InvalidInput(
                    "The party " + wanted.name() + ": cannot read " + Objects.requireNonNullElse(e.getCause(), e) + ".",
                    e);
        }
    }

    /** Every protocol has a look, because metadata may be pasted into the wrong form. */
    public byte[] withoutSecrets(byte[] document) {
        byte[] safe = document;
        for (ProtocolSupport support : all) {
            safe = support.withoutSecrets(safe);
        }
        return safe;
    }

    private static ByteSource declared(String source) {
        try {
            return source.startsWith("{") ? ByteSource.of(source.getBytes(UTF_8)) : ByteSource.of(Path.of(source));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
