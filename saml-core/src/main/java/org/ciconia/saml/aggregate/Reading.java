package org.ciconia.saml.aggregate;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.ciconia.fetch.ByteSource;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.xml.Xml.Ns;

/** Takes a small document whole, and streams a large one. */
final class Reading {
    private static final int MOST_BYTES_UNSTREAMED = 1 << 20;

    /** Large documents are read one at a time, so that several together need no more heap and CPU than one. */
    private static final Lock TURN = new ReentrantLock(true);

    private Reading() {}

    static Published of(ByteSource source, Wanted wanted) throws IOException {
        if (source.size() > ByteSource.MOST_BYTES) {
            throw new Refusal(ErrorCode.MESSAGE_TOO_LARGE, "at most 256 MiB of metadata", source.size() + " bytes");
        }
        if (source.size() <= MOST_BYTES_UNSTREAMED) {
            return whole(source);
        }
        TURN.lock();
        try {
            Excerpt excerpt = streamed(source, wanted);
            return excerpt.root().is(Ns.MD, "EntityDescriptor") ? whole(source) : excerpt;
        } finally {
            TURN.unlock();
        }
    }

    /** The first reading goes only as far as the signature, which says how the second must digest. */
    static Excerpt streamed(ByteSource source, Wanted wanted) throws IOException {
        Sieve first = new Sieve(wanted);
        StreamGate.read(source, List.of(first), first::signed);
        if (!first.signed()) {
            return new Excerpt(first, new byte[0]);
        }
        Optional<Canonicaliser> digester = StreamedSignature.digesterFor(first.root());
        Sieve second = new Sieve(wanted);
        StreamGate.read(source, digester.isPresent() ? List.of(second, digester.get()) : List.of(second), () -> false);
        return new Excerpt(second, digester.map(Canonicaliser::digest).orElse(new byte[0]));
    }

    private static Published whole(ByteSource source) throws IOException {
        try (InputStream in = source.open()) {
            byte[] document = in.readNBytes(Sieve.MOST_CHARACTERS + 1);
            StreamGate.require(document.length <= Sieve.MOST_CHARACTERS, "4 MiB in one entity");
            return new Published.Whole(document);
        }
    }
}
