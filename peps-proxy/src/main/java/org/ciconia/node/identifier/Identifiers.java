package org.ciconia.node.identifier;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.ciconia.saml.model.Country;

/**
 * Derives a citizen's identifier: stable, different for each destination country and each IdP, and silent about the
 * national number. Services store these, so this derivation can never change.
 */
public final class Identifiers {
    private static final String HMAC = "HmacSHA256";

    private final Country home;
    private final SecretKey secret;

    public Identifiers(Country home, String secret) {
        this.home = home;
        this.secret = new SecretKeySpec(secret.getBytes(UTF_8), HMAC);
    }

    public String derive(String idpNamespace, String subject, Country destination) {
        return hashed(destination, List.of(idpNamespace, subject, destination.code()));
    }

    /** The fourth part keeps an organisation apart from a citizen who has the same number. */
    public String deriveLegal(String idpNamespace, String nationalNumber, Country destination) {
        return hashed(destination, List.of(idpNamespace, nationalNumber, destination.code(), "legal"));
    }

    private String hashed(Country destination, List<String> parts) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(secret);
            for (String part : parts) {
                byte[] bytes = part.getBytes(UTF_8);
                mac.update(
                        ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
                mac.update(bytes);
            }
            // Hexadecimal survives services that compare identifiers without regard to case.
            return home + "/" + destination + "/" + HexFormat.of().formatHex(mac.doFinal());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
