package org.ciconia.identity.crypto;

import java.security.PrivateKey;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;

/**
 * A server's keys by purpose. All but the access key are published; the first signing key that suits a party signs, and any encryption
 * key decrypts.
 *
 * @param outgoing encryption keys that are no longer published, and still decrypt
 * @param metadata signs our metadata; absent if the first signing key does
 * @param access signs our requests to wallets, and is never published; absent until a registrar has certified one
 */
public record KeyRing(
        List<Credential> signing,
        List<Credential> encryption,
        List<Credential> outgoing,
        @Nullable Credential metadata,
        @Nullable Credential access)
        implements Keys {
    public KeyRing {
        if (signing.isEmpty()) {
            throw new InvalidInput("At least one signing key is needed");
        }
    }

    public KeyRing(List<Credential> signing, List<Credential> encryption) {
        this(signing, encryption, null);
    }

    public KeyRing(List<Credential> signing, List<Credential> encryption, @Nullable Credential metadata) {
        this(signing, encryption, List.of(), metadata, null);
    }

    public KeyRing withAccess(@Nullable Credential key) {
        return new KeyRing(signing, encryption, outgoing, metadata, key);
    }

    @Override
    public KeyRing current() {
        return this;
    }

    /** The signing keys in our metadata's order. The active one comes last, because older eIDAS nodes keep only the last. */
    public List<Credential> publishedSigning() {
        List<Credential> usual = Stream.concat(
                        signing.stream().skip(1), signing.stream().limit(1))
                .toList();
        return twinsOf(signing).isEmpty() ? usual : joined(signing.subList(0, 1), twinsOf(signing), usual);
    }

    /** Some products read only the first key of a purpose, and others only the last, so a twin is never at either end. */
    public List<Credential> publishedEncryption() {
        return twinsOf(encryption).isEmpty()
                ? encryption
                : joined(encryption, twinsOf(encryption), encryption.subList(0, 1));
    }

    public List<PrivateKey> decrypting() {
        return Stream.concat(encryption.stream(), outgoing.stream())
                .flatMap(Credential::andTwin)
                .map(Credential::key)
                .toList();
    }

    /** Those that are published. */
    public Stream<Credential> all() {
        return Stream.of(signing.stream(), encryption.stream(), Stream.ofNullable(metadata))
                .flatMap(keys -> keys)
                .flatMap(Credential::andTwin);
    }

    private static List<Credential> twinsOf(List<Credential> keys) {
        return keys.stream().flatMap(key -> Stream.ofNullable(key.twin())).toList();
    }

    private static List<Credential> joined(List<Credential> first, List<Credential> middle, List<Credential> last) {
        return Stream.of(first, middle, last).flatMap(List::stream).toList();
    }

    public Signer metadataSigner() {
        return metadata == null
                ? Signer.choose(signing, SignatureAlgorithm.ORDINARY)
                : Signer.choose(List.of(metadata), SignatureAlgorithm.EIDAS);
    }
}
