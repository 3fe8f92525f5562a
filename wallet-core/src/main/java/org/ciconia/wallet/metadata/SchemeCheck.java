package org.ciconia.wallet.metadata;

import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.CommonSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.metadata.Addresses;
import org.ciconia.oidc.metadata.Checks;
import org.ciconia.oidc.metadata.UnsavedMetadata;
import org.ciconia.wallet.claims.PidIdentifiers;
import org.ciconia.wallet.party.PidIssuer;
import org.ciconia.wallet.party.SignerName;

/** Finds what is wrong with a scheme's document and settings, at any time and whatever keys the node has. */
final class SchemeCheck {
    static final String INVALID = "scheme-invalid";

    private static final String APP_LINK =
            "(haip-vp|haip|eu-eaap|([a-z0-9]{1,30}-)?openid4vp)://[A-Za-z0-9._~/-]{0,200}";
    private static final int LEAST_RSA_BITS = 2048;
    private static final int MOST_TYPES = 20;
    private static final int LONGEST_NAME = 255;

    private final SchemeDocument scheme;
    private final Definition settings;
    private final SchemeTrust trust;
    private final Checks checks = new Checks(INVALID);

    SchemeCheck(SchemeDocument scheme, Definition settings, SchemeTrust trust) {
        this.scheme = scheme;
        this.settings = settings;
        this.trust = trust;
    }

    List<Finding> findings() {
        checks.run(() -> SchemeDocument.requireOnly(SchemeDocument.MEMBERS, scheme.json()));
        Stream.<Runnable>of(
                        this::id,
                        this::link,
                        this::types,
                        this::eachIssuer,
                        this::distinctIssuers,
                        this::testSystem,
                        this::qr)
                .forEach(checks::run);
        return checks.all();
    }

    private void id() {
        InvalidInput.unless(
                scheme.id().length() <= LONGEST_NAME
                        && WebUrls.parse(scheme.id())
                                .filter(url -> url.getRawUserInfo() == null)
                                .isPresent(),
                "id must be a URL that names the scheme, such as https://wallet.example.org");
    }

    private void link() {
        String link = scheme.link();
        if (!link.matches(APP_LINK) && !isWebWallet(link)) {
            checks.error(
                    "wallet-link-invalid",
                    "The link '" + Refusal.oneLine(UnsavedMetadata.withoutUserInfo(link))
                            + "' is neither a wallet's URL scheme nor an https URL without a query.");
        }
    }

    private boolean isWebWallet(String link) {
        try {
            return Addresses.endpoint("link", link, trust.server().demo()).getRawQuery() == null;
        } catch (InvalidInput e) {
            return false;
        }
    }

    private void types() {
        List<String> types = scheme.vcts();
        InvalidInput.unless(
                !types.isEmpty()
                        && types.size() <= MOST_TYPES
                        && types.stream().allMatch(type -> type.length() <= LONGEST_NAME && type.matches("[!-~]+")),
                "vct must list from 1 to " + MOST_TYPES + " types without spaces, such as urn:eudi:pid:1");
    }

    private void eachIssuer() {
        for (IssuerEntry entry : scheme.entries()) {
            checks.run(() -> {
                PidIssuer issuer = entry.issuer();
                issuer.anchors().forEach(anchor -> anchor(issuer, anchor));
                if (issuer.identifyingClaim() == null) {
                    checks.warning(
                            "pid-identifier-missing",
                            issuer.id()
                                    + " has no identifying claim. Its PIDs serve only STORK and plain SAML requests that need"
                                    + " no lasting identifier. Portal services, OpenID Connect and eIDAS always need one.");
                }
            });
            checks.run(() -> entry.identifyingClaim().ifPresent(claim -> identifier(entry.name(), claim)));
        }
    }

    private void anchor(PidIssuer issuer, X509Certificate anchor) {
        String which = "The anchor " + Anchors.nameOf(anchor) + " of " + issuer.id();
        if (!Anchors.isAuthority(anchor) && anchor.getSubjectX500Principal().equals(anchor.getIssuerX500Principal())) {
            checks.error("pid-anchor-unfit", which + " is self-signed and no authority's, so it can vouch for no PID.");
        } else if (!Anchors.isAuthority(anchor)) {
            checks.warning(
                    "pid-anchor-unfit",
                    which
                            + " is no authority's. It vouches only for the PIDs and status lists that it signs itself, so logins fail when the issuer takes a new key.");
        }
        if (!Certificates.isStrongEnough(anchor, LEAST_RSA_BITS)) {
            checks.error(
                    "pid-anchor-unfit", which + " has a weak or unsupported key, " + Certificates.keyOf(anchor) + ".");
        }
        country()
                .ifPresent(ours -> Anchors.countryOf(anchor)
                        .filter(theirs -> !theirs.equals(ours))
                        .ifPresent(theirs -> checks.warning(
                                "pid-anchor-foreign",
                                which + " is of " + theirs + ", and would vouch for the PIDs of " + ours + ".")));
    }

    private Optional<Country> country() {
        return settings.text(Field.COUNTRY)
                .map(given -> new CommonSettings(settings).country())
                .or(() -> Optional.ofNullable(trust.server().country()).map(Country::of));
    }

    private void identifier(String issuer, String claim) {
        if (!PidIdentifiers.canIdentify(claim, SchemeDocument.mappingIn(settings, trust.vocabulary()))) {
            checks.error(
                    "pid-identifier-unfit",
                    "The claim " + claim + " of " + issuer + " does not name one citizen for good. People would"
                            + " lose their accounts, or get someone else's.");
        }
    }

    private void distinctIssuers() {
        List<PidIssuer> issuers = scheme.issuers();
        for (int i = 0; i < issuers.size(); i++) {
            PidIssuer one = issuers.get(i);
            for (PidIssuer other : issuers.subList(i + 1, issuers.size())) {
                if (one.id().equals(other.id())) {
                    checks.error("pid-issuers-alike", "Two issuers have the id " + one.id() + ".");
                } else if (mayShareSigners(one, other)) {
                    checks.error(
                            "pid-issuers-alike",
                            "A PID could be of " + one.id() + " or of " + other.id()
                                    + ", because they share an authority and do not each name a signer of their own.");
                }
            }
        }
    }

    /** Whether one certificate could pass for a signer of both. */
    static boolean mayShareSigners(PidIssuer one, PidIssuer other) {
        String signer = one.signerName();
        return (signer == null || other.signsAs(SignerName.parse(signer).subject()))
                && one.anchors().stream()
                        .anyMatch(
                                anchor -> other.anchors().stream().anyMatch(theirs -> Anchors.overlap(anchor, theirs)));
    }

    private void testSystem() {
        if (scheme.isTest()) {
            checks.warning("test-idp", Refusal.oneLine(scheme.id()) + " is a test system, where anyone can be anyone.");
        }
    }

    private void qr() {
        if (settings.flag(Field.QR)) {
            checks.warning(
                    "wallet-qr-on",
                    "QR codes are on. Such a login cannot be tied to the citizen's browser, so someone who gets a"
                            + " citizen to scan their code is signed in as that citizen.");
        }
    }
}
