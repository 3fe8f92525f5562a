package org.ciconia.registry.wallet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import org.ciconia.fetch.ByteSource;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Protocol;
import org.ciconia.identity.problem.Finding;
import org.ciconia.oidc.metadata.JsonDocument;
import org.ciconia.registry.protocol.Description;
import org.ciconia.registry.protocol.ProtocolSupport;
import org.ciconia.registry.protocol.Submission;
import org.ciconia.wallet.metadata.SchemeDocument;
import org.ciconia.wallet.metadata.SchemeTrust;
import org.jspecify.annotations.Nullable;

/** A server that asks wallets declares this as a bean. */
public record WalletSupport(SchemeTrust trust, FetchSettings fetch) implements ProtocolSupport {
    @Override
    public Protocol protocol() {
        return Protocol.WALLET;
    }

    @Override
    public Submission load(Definition wanted, Function<String, ByteSource> given) {
        try {
            byte[] document = wanted.urls().isEmpty()
                    ? JsonDocument.bytesOf(given.apply(trust.sourceOf(wanted)))
                    : trust.fetch(wanted, fetch.network());
            return new SchemeSubmission(this, document, false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Submission copy(List<byte[]> documents, @Nullable List<List<Finding>> asPublished) {
        return new SchemeSubmission(this, documents.get(0), true);
    }

    @Override
    public Submission resubmitted(List<byte[]> documents) {
        return new SchemeSubmission(this, documents.get(0), false);
    }

    @Override
    public Description describe(PartyKind kind, List<byte[]> documents) {
        return new SchemeDescription(trust, SchemeDocument.parse(documents.get(0)));
    }
}
