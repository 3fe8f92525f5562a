package org.ciconia.registry.protocol;

import java.util.List;
import java.util.function.Function;
import org.ciconia.fetch.ByteSource;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Protocol;
import org.ciconia.identity.problem.Finding;
import org.jspecify.annotations.Nullable;

/** Gets and reads the metadata of one protocol's parties. A server speaks the protocols for which it has such a bean. */
public interface ProtocolSupport {
    Protocol protocol();

    /** @param given finds a source that is not a URL */
    Submission load(Definition wanted, Function<String, ByteSource> given);

    default Submission fetch(Definition wanted) {
        return load(wanted, source -> {
            throw new IllegalStateException("Its metadata has no URL");
        });
    }

    /** @param asPublished for each document, what was found in it before it was stored; absent if that was not kept */
    Submission copy(List<byte[]> documents, @Nullable List<List<Finding>> asPublished);

    /** A stored copy, to be judged as if it had just been handed in. */
    Submission resubmitted(List<byte[]> documents);

    Description describe(PartyKind kind, List<byte[]> documents);

    /** Text from a form that was not saved, as it may be kept and shown again. */
    default byte[] withoutSecrets(byte[] document) {
        return document;
    }

    /** A secret setting from such a form, for the party whose metadata was typed as this source. */
    default String sealed(String secret, String source) {
        return "";
    }
}
