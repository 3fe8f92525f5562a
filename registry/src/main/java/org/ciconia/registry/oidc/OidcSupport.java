package org.ciconia.registry.oidc;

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
import org.ciconia.oidc.metadata.OidcMetadata;
import org.ciconia.oidc.metadata.OidcTrust;
import org.ciconia.oidc.metadata.UnsavedMetadata;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.registry.protocol.Description;
import org.ciconia.registry.protocol.ProtocolSupport;
import org.ciconia.registry.protocol.Submission;
import org.jspecify.annotations.Nullable;

/** A server that speaks OpenID Connect declares this as a bean. */
public record OidcSupport(OidcTrust trust, FetchSettings fetch, OidcEndpoints ours) implements ProtocolSupport {
    @Override
    public Protocol protocol() {
        return Protocol.OIDC;
    }

    @Override
    public Submission load(Definition wanted, Function<String, ByteSource> given) {
        try {
            byte[] document = wanted.urls().isEmpty()
                    ? JsonDocument.bytesOf(given.apply(trust.sourceOf(wanted)))
                    : trust.fetch(wanted, fetch.network());
            return new OidcSubmission(this, document, List.of(), false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Submission copy(List<byte[]> documents, @Nullable List<List<Finding>> asPublished) {
        return new OidcSubmission(this, documents.get(0), asPublished == null ? List.of() : asPublished.get(0), true);
    }

    @Override
    public Submission resubmitted(List<byte[]> documents) {
        return new OidcSubmission(this, documents.get(0), List.of(), false);
    }

    @Override
    public Description describe(PartyKind kind, List<byte[]> documents) {
        return new OidcDescription(this, OidcMetadata.of(kind, JsonDocument.parse(documents.get(0))));
    }

    @Override
    public byte[] withoutSecrets(byte[] document) {
        return UnsavedMetadata.withoutSecrets(document);
    }

    @Override
    public String sealed(String secret, String source) {
        return trust.sealedForDraft(secret, source);
    }
}
