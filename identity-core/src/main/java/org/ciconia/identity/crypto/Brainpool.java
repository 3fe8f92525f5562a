package org.ciconia.identity.crypto;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import java.security.interfaces.ECKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECParameterSpec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.nist.NISTNamedCurves;
import org.bouncycastle.asn1.teletrust.TeleTrusTNamedCurves;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.jspecify.annotations.Nullable;

/**
 * Hands ECDSA and ECDH to Bouncy Castle for keys on a Brainpool curve, and for no others. The JDK reads such keys but
 * cannot compute with them, and says so too late for the next provider to be tried. So this one stands before the
 * JDK's, where it also serves the checks of certificates and revocation lists.
 */
public final class Brainpool extends Provider {
    private static final long serialVersionUID = 1L;

    /** Bouncy Castle is slow to load, so it loads only when a Brainpool key first appears. */
    private static final class Library {
        static final Provider PROVIDER = new BouncyCastleProvider();
    }

    private Brainpool() {
        super("CiconiaBrainpool", "1", "ECDSA and ECDH on Brainpool curves, by Bouncy Castle");
        for (String hash : List.of("SHA256", "SHA384", "SHA512")) {
            putService(new Handover(this, "Signature", hash + "withECDSA", hash + "withECDSA"));
            putService(new Handover(this, "Signature", hash + "withECDSAinP1363Format", hash + "withPLAIN-ECDSA"));
        }
        putService(new Handover(this, "KeyAgreement", "ECDH", "ECDH"));
    }

    static void install() {
        Security.insertProviderAt(new Brainpool(), 1);
    }

    public static boolean holds(Object key) {
        return Curve.of(key).filter(Curve::isBrainpool).isPresent();
    }

    /**
     * Santuario settles on a provider before it shows the key, so it has to be told which.
     *
     * @return absent where the first provider is right
     */
    public static @Nullable Provider verifierOf(Key key) {
        if (holds(key)) {
            return Library.PROVIDER;
        }
        boolean weAreFirst = key.getAlgorithm().equals("EC") && Security.getProviders()[0] instanceof Brainpool;
        return weAreFirst ? Security.getProvider("SunEC") : null;
    }

    /** Makes a new key pair on the same Brainpool curve as this key. */
    public static KeyPair pairLike(Key key) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC", Library.PROVIDER);
        generator.initialize(new ECGenParameterSpec(Curve.of(key).orElseThrow().standardName()));
        return generator.generateKeyPair();
    }

    private static final class Handover extends Service {
        private final String libraryName;

        Handover(Provider provider, String type, String name, String libraryName) {
            super(provider, type, name, Handover.class.getName(), null, null);
            this.libraryName = libraryName;
        }

        @Override
        public boolean supportsParameter(Object key) {
            return holds(key);
        }

        @Override
        public Object newInstance(Object parameter) throws NoSuchAlgorithmException {
            return Library.PROVIDER.getService(getType(), libraryName).newInstance(parameter);
        }
    }

    /** The elliptic curves that eIDAS recommends. Ciconia uses no others. */
    public enum Curve {
        P256("P-256"),
        P384("P-384"),
        P521("P-521"),
        BRAINPOOL_P256("brainpoolP256r1"),
        BRAINPOOL_P384("brainpoolP384r1"),
        BRAINPOOL_P512("brainpoolP512r1");

        private final String standardName;
        private final BigInteger order;
        private final BigInteger coefficient;

        Curve(String standardName) {
            this.standardName = standardName;
            X9ECParameters parameters = standardName.startsWith("P-")
                    ? NISTNamedCurves.getByName(standardName)
                    : TeleTrusTNamedCurves.getByName(standardName);
            order = parameters.getN();
            coefficient = parameters.getCurve().getB().toBigInteger();
        }

        /** Empty for anything but a key on one of these. */
        public static Optional<Curve> of(Object key) {
            if (!(key instanceof ECKey onCurve)) {
                return Optional.empty();
            }
            ECParameterSpec its = onCurve.getParams();
            // The order alone would not tell a Brainpool curve from its twist.
            return Stream.of(values())
                    .filter(curve -> curve.order.equals(its.getOrder())
                            && curve.coefficient.equals(its.getCurve().getB()))
                    .findFirst();
        }

        String standardName() {
            return standardName;
        }

        boolean isBrainpool() {
            return standardName.startsWith("brainpool");
        }
    }
}
