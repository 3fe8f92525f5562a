package org.ciconia.saml.aggregate;

import java.util.List;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.saml.xml.Xml;

/** What is left of a large aggregate. Its entities and its digest come from one reading, so the signature covers them. */
public final class Excerpt implements Published {
    private final Xml root;
    private final List<String> firstIds;
    private final boolean overflowed;
    private final byte[] digest;

    Excerpt(Sieve sieve, byte[] digest) {
        this.root = sieve.root();
        this.firstIds = sieve.firstIds();
        this.overflowed = sieve.overflowed();
        this.digest = digest;
    }

    @Override
    public Xml root() {
        return root;
    }

    @Override
    public void verify(Xml parsed, Trust trust) {
        StreamedSignature.verify(parsed, digest, trust);
    }

    /** Of the whole aggregate. */
    public List<String> firstIds() {
        return firstIds;
    }

    /** Whether more entities fit than were kept. */
    public boolean overflowed() {
        return overflowed;
    }
}
