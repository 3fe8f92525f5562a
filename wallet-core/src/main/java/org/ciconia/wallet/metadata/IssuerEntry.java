package org.ciconia.wallet.metadata;

import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.model.DisplayNames;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.metadata.JsonDocument;
import org.ciconia.wallet.party.PidIssuer;
import org.ciconia.wallet.party.SignerName;

/**
 * One of the issuers that a scheme's document lists.
 *
 * @param position counted from 1
 */
record IssuerEntry(int position, JsonDocument json) {
    private static final List<String> MEMBERS = List.of("id", "anchors", "signer", "statusSigner", "identifier");
    private static final int MOST_ANCHORS = 20;

    PidIssuer issuer() {
        return InvalidInput.about("Issuer " + position, () -> {
            SchemeDocument.requireOnly(MEMBERS, json);
            return new PidIssuer(
                    id(),
                    anchors(),
                    subjectIn("signer").orElse(null),
                    subjectIn("statusSigner").orElse(null),
                    identifier().orElse(null));
        });
    }

    /** It can be read and judged even if another member is wrong. */
    Optional<String> identifyingClaim() {
        return InvalidInput.about("Issuer " + position, this::identifier);
    }

    String name() {
        return InvalidInput.about("Issuer " + position, this::id);
    }

    private Optional<String> identifier() {
        return json.text("identifier").map(IssuerEntry::claim);
    }

    private String id() {
        String id = json.required("id");
        InvalidInput.unless(
                id.matches("[a-z0-9][a-z0-9.-]{0,62}"),
                "id must be lower-case letters, digits, dots and dashes, not '" + Refusal.oneLine(id) + "'");
        return id;
    }

    private List<X509Certificate> anchors() {
        List<X509Certificate> anchors = json.texts("anchors").stream()
                .flatMap(text -> Anchors.in(text).stream())
                .distinct()
                .toList();
        InvalidInput.unless(
                !anchors.isEmpty() && anchors.size() <= MOST_ANCHORS,
                "anchors must list from 1 to " + MOST_ANCHORS + " certificates");
        return anchors;
    }

    private Optional<String> subjectIn(String member) {
        return json.text(member).map(name -> subject(member, name));
    }

    private static String subject(String member, String name) {
        InvalidInput.unless(
                DisplayNames.isPlain(name) && isSubject(name),
                member + " must be a certificate's whole subject, such as CN=PID Signer,O=Ministry,C=DE, not '"
                        + Refusal.oneLine(name) + "'");
        return name;
    }

    private static boolean isSubject(String name) {
        try {
            return !SignerName.parse(name).subject().getName().isEmpty();
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static String claim(String name) {
        InvalidInput.unless(
                name.matches("[A-Za-z][A-Za-z0-9_.:/-]{0,99}"),
                "identifier must be the name of one claim, not '" + Refusal.oneLine(name) + "'");
        return name;
    }
}
