package org.ciconia.registry.saml;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ciconia.fetch.ByteSource;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Protocol;
import org.ciconia.identity.problem.Finding;
import org.ciconia.registry.party.OwnMetadata;
import org.ciconia.registry.protocol.Description;
import org.ciconia.registry.protocol.ProtocolSupport;
import org.ciconia.registry.protocol.Submission;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.trust.MetadataLoader;
import org.ciconia.saml.trust.PartyTrust;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** @param ours is found late, because our metadata in turn depends on the registered parties */
@Component
record SamlSupport(PartyTrust trust, MetadataLoader loader, ObjectProvider<OwnMetadata> ours)
        implements ProtocolSupport {
    @Override
    public Protocol protocol() {
        return Protocol.SAML;
    }

    @Override
    public Submission load(Definition wanted, Function<String, ByteSource> given) {
        return new SamlSubmission(loader, loader.load(wanted, source -> {
            try {
                return Published.read(given.apply(source), wanted);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
    }

    @Override
    public Submission copy(List<byte[]> documents, @Nullable List<List<Finding>> asPublished) {
        return new SamlSubmission(
                loader,
                IntStream.range(0, documents.size())
                        .<Published>mapToObj(i ->
                                new Published.Stored(documents.get(i), asPublished == null ? null : asPublished.get(i)))
                        .toList());
    }

    @Override
    public Submission resubmitted(List<byte[]> documents) {
        return new SamlSubmission(loader, Published.whole(documents));
    }

    @Override
    public Description describe(PartyKind kind, List<byte[]> documents) {
        return new SamlDescription(this, documents, PartyCheck.entitiesIn(documents));
    }
}
