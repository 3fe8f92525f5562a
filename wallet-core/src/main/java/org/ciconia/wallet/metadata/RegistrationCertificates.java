package org.ciconia.wallet.metadata;

import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;
import java.time.Instant;
import java.util.Date;
import java.util.Optional;
import org.ciconia.identity.problem.InvalidInput;

/** Reads the JWT in which a registrar says what we may ask for. Wallets check its signature, and we only pass it on. */
public final class RegistrationCertificates {
    private static final String NO_JWT =
            "registration-certificate must be the signed JWT that the registrar has issued: three parts joined by dots";

    private RegistrationCertificates() {}

    /** @throws InvalidInput if it is no signed JWT */
    public static Optional<Instant> endOf(String jwt) {
        InvalidInput.unless(jwt.matches("[\\w-]++\\.[\\w-]++\\.[\\w-]++"), NO_JWT);
        try {
            return Optional.ofNullable(SignedJWT.parse(jwt).getJWTClaimsSet().getExpirationTime())
                    .map(Date::toInstant);
        } catch (ParseException e) {
            throw new InvalidInput(NO_JWT, e);
        }
    }
}
