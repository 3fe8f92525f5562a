package org.ciconia.wallet.party;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.security.auth.x500.X500Principal;

/** A certificate's subject as people copy it. OpenSSL prints its parts in one order, and Java and RFC 4514 in the other. */
public record SignerName(X500Principal subject) {
    /** Java compares a part that it has no name for by its encoding, which a copied text does not keep. */
    private static final Map<String, String> KEYWORDS = Map.of(
            "ORGANIZATIONIDENTIFIER", "2.5.4.97",
            "SERIALNUMBER", "2.5.4.5",
            "EMAILADDRESS", "1.2.840.113549.1.9.1",
            "BUSINESSCATEGORY", "2.5.4.15",
            "POSTALCODE", "2.5.4.17",
            "DESCRIPTION", "2.5.4.13",
            "TITLE", "2.5.4.12",
            "GN", "2.5.4.42",
            "SN", "2.5.4.4");

    private static final Map<String, String> BY_OID =
            KEYWORDS.entrySet().stream().collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));

    /** @throws IllegalArgumentException if it is no subject */
    public static SignerName parse(String copied) {
        return new SignerName(new X500Principal(copied.strip().replaceFirst("(?i)^subject\\s*[=:]\\s*", ""), KEYWORDS));
    }

    public boolean matches(X500Principal other) {
        List<String> ours = partsOf(subject);
        List<String> reversed = new ArrayList<>(ours);
        Collections.reverse(reversed);
        return List.of(ours, reversed).contains(partsOf(other));
    }

    private static List<String> partsOf(X500Principal name) {
        try {
            return new LdapName(name.getName(X500Principal.RFC2253, BY_OID))
                    .getRdns().stream()
                            .map(part -> Normalizer.normalize(part.toString(), Normalizer.Form.NFKD)
                                    .replaceAll(" +", " ")
                                    .toLowerCase(Locale.ROOT))
                            .toList();
        } catch (InvalidNameException | IllegalArgumentException e) {
            return List.of(name.getName(X500Principal.CANONICAL));
        }
    }
}
