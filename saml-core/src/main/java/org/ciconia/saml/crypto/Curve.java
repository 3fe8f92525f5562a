package org.ciconia.saml.crypto;

import java.math.BigInteger;
import java.security.interfaces.ECKey;
import java.security.spec.ECParameterSpec;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.nist.NISTNamedCurves;
import org.bouncycastle.asn1.teletrust.TeleTrusTNamedCurves;
import org.bouncycastle.asn1.x9.X9ECParameters;

/** The elliptic curves that eIDAS recommends. Ciconia uses no others. */
enum Curve {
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
    static Optional<Curve> of(Object key) {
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
