package org.ciconia.saml.inspect;

import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.metadata.Hints;
import org.ciconia.saml.party.SamlParty.SamlPolicy;
import org.ciconia.saml.party.SamlSettings;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.profile.Mapping;
import org.ciconia.saml.profile.NameIds;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.profile.ServiceAttributes;

/** What one role in metadata needs for logins to work under these settings. */
record RoleChecks(SamlSettings settings, Instant now, Findings findings) {
    private static final Duration SOON = Duration.ofDays(30);

    void idp(IdpRole role, Hints hints) {
        String who = "The IdP " + role.entityId();
        if (role.sso().isEmpty()) {
            findings.error("binding-unsupported", who + " takes requests by neither HTTP-Redirect nor HTTP-POST.");
        }
        checkEndpoints(role.sso().values());
        checkKeys(who, role.signing());
        checkAlgorithms(who, hints);
        boolean byNameId = settings.profile() instanceof PlainProfile plain
                && plain.mapping().subjectAttribute().isEmpty();
        if (byNameId && hints.nameIdFormats().equals(List.of(NameIds.TRANSIENT))) {
            findings.warning(
                    "subject-transient",
                    who + " lists only transient NameIDs, from which no lasting identifier can be made.");
        }
        if (role.test()) {
            findings.warning("test-idp", who + " is a test system, where anyone can be anyone.");
        }
    }

    void sp(SpRole role, Hints hints) {
        String who = "The service provider " + role.entityId();
        if (role.consumers().isEmpty()) {
            findings.error("binding-unsupported", who + " takes no answers by HTTP-POST.");
        }
        checkEndpoints(role.consumers().stream().map(SpRole.Consumer::url).toList());
        if (!settings.samlPolicy().allowUnsigned()) {
            checkKeys(who, role.signing());
            if (!hints.signsRequests()) {
                findings.warning(
                        "requests-unsigned",
                        who + " does not say AuthnRequestsSigned, and unsigned requests are refused.");
            }
        }
        checkAlgorithms(who, hints);
        if (settings.profile().encryptsAssertions()) {
            checkEncryption(
                    who,
                    role.encryption().stream()
                            .filter(key -> settings.samlPolicy().isStrongEnough(key.certificate()))
                            .toList());
        }
    }

    /** In plain SAML, only metadata says what a service provider needs. */
    void requested(SpRole role, Mapping mapping) {
        List<ServiceAttributes> sets = role.attributeSets().isEmpty()
                ? List.of(ServiceAttributes.of(mapping, role, null))
                : role.attributeSets().stream()
                        .map(set -> ServiceAttributes.of(mapping, role, set.index()))
                        .toList();
        if (sets.stream().allMatch(set -> set.requested().isEmpty())) {
            findings.warning("attributes-none", "It requests no attributes, so it will get only the identifier.");
        }
        List<String> forbidden = settings.policy().release().requiredAttributes().stream()
                .filter(attribute -> !attribute.equals(Attribute.IDENTIFIER)
                        && !settings.policy().release().allows(attribute))
                .map(Attribute::key)
                .toList();
        checkDefaultSet(sets.get(0), forbidden);
        for (int i = 1; i < sets.size(); i++) {
            try {
                settings.policy().permitted(sets.get(i).requirements(Assurance.atLeast(Level.MINIMAL)));
            } catch (Refusal refusal) {
                findings.warning(
                        refusal.error().code(),
                        "A request for its attribute set "
                                + role.attributeSets().get(i).index() + " would be refused. " + refusal.sentence());
            }
        }
        List<Attribute> asked = sets.stream()
                .flatMap(set -> set.requested().stream().flatMap(one -> set.attributeNamed(one.name()).stream()))
                .toList();
        settings.policy().release().requiredAttributes().stream()
                .filter(attribute -> !asked.contains(attribute))
                .forEach(attribute -> findings.error(
                        "settings-refused",
                        "required-attributes names " + attribute.key()
                                + ", which neither its metadata nor its list of attributes asks for."));
    }

    /** @param forbidden what the operator both requires and does not allow, which is no fault of the metadata */
    private void checkDefaultSet(ServiceAttributes set, List<String> forbidden) {
        List<SpRole.Requested> unknown = set.requested().stream()
                .filter(one -> set.attributeNamed(one.name()).isEmpty())
                .toList();
        for (SpRole.Requested one : unknown) {
            if (one.required()) {
                findings.error(
                        ErrorCode.ATTRIBUTE_UNKNOWN, "It requires " + one.name() + ", which Ciconia does not know.");
            } else {
                findings.warning(
                        ErrorCode.ATTRIBUTE_UNKNOWN.code(),
                        "It would like " + one.name() + ", which Ciconia does not know.");
            }
        }
        if (unknown.stream().noneMatch(SpRole.Requested::required)) {
            findings.check(() -> {
                Requirements asked = set.requirements(Assurance.atLeast(Level.MINIMAL));
                if (Stream.concat(asked.required().stream(), asked.optional().stream())
                        .anyMatch(attribute ->
                                !attribute.equals(asked.subject()) && forbidden.contains(attribute.key()))) {
                    findings.error(
                            "settings-refused",
                            "required-attributes names " + String.join(", ", forbidden)
                                    + ", which allowed-attributes leaves out.");
                } else {
                    settings.policy().permitted(asked);
                }
            });
        }
    }

    private void checkEndpoints(Collection<String> urls) {
        for (String url : urls) {
            // These become links and form actions.
            if (WebUrls.parse(url).isEmpty()) {
                findings.error("endpoint-invalid", Refusal.oneLine(url) + " is not an http or https URL.");
            } else if (!url.startsWith("https://")) {
                findings.warning("endpoint-not-https", url + " is not https.");
            }
        }
    }

    private void checkKeys(String who, List<X509Certificate> signing) {
        SamlPolicy policy = settings.samlPolicy();
        boolean anyUsable = signing.stream().anyMatch(policy::isStrongEnough);
        if (signing.isEmpty()) {
            findings.error("key-missing", who + " has no signing certificate.");
        } else if (anyUsable
                && signing.stream()
                        .noneMatch(key -> policy.algorithms().stream()
                                .anyMatch(algorithm -> algorithm.fits(key.getPublicKey())))) {
            findings.error(ErrorCode.ALGORITHM_NOT_ALLOWED, who + " has no key for the algorithms that it is allowed.");
        }
        for (X509Certificate certificate : signing) {
            if (policy.isStrongEnough(certificate)) {
                checkExpiry(who + " has a signing certificate", certificate);
            } else {
                BiConsumer<String, String> note = anyUsable ? findings::warning : findings::error;
                note.accept(
                        "key-weak",
                        who + " signs with " + Certificates.keyOf(certificate) + ". Needed is RSA "
                                + policy.leastRsaBits() + " or more, or a NIST or Brainpool curve.");
            }
        }
    }

    private void checkEncryption(String who, List<EncryptionKey> usable) {
        if (usable.isEmpty()) {
            if (settings.profile() instanceof EidasProfile) {
                findings.error(
                        "encryption-key-missing",
                        who + " has no encryption key with RSA 3072 or a NIST or Brainpool curve, which eIDAS needs.");
            } else {
                findings.warning(
                        "encryption-key-missing",
                        who + " has no usable encryption key, so its assertions go in clear.");
            }
            return;
        }
        checkExpiry(who + " has an encryption certificate", usable.get(0).certificate());
        List<String> methods = usable.get(0).methods();
        if (methods.stream().anyMatch(uri -> uri.endsWith("-cbc"))
                && methods.stream().noneMatch(uri -> uri.endsWith("-gcm"))) {
            if (!settings.samlPolicy().allowCbc()) {
                findings.warning("encryption-unsupported", who + " lists only CBC ciphers, and will be sent AES-GCM.");
            }
        }
    }

    private void checkAlgorithms(String who, Hints hints) {
        if (!hints.signingMethods().isEmpty()
                && settings.samlPolicy().algorithms().stream()
                        .noneMatch(allowed -> hints.signingMethods().contains(allowed.uri()))) {
            findings.warning(
                    ErrorCode.ALGORITHM_NOT_ALLOWED.code(),
                    who + " lists only signature algorithms that it is not allowed: " + hints.signingMethods() + ".");
        }
    }

    private void checkExpiry(String what, X509Certificate certificate) {
        Instant end = certificate.getNotAfter().toInstant();
        if (end.isBefore(now)) {
            findings.warning(
                    "certificate-expired", what + " that ended at " + end + ". Ciconia goes by its key all the same.");
        } else if (end.isBefore(now.plus(SOON))) {
            findings.warning("certificate-expires-soon", what + " that ends at " + end + ".");
        }
    }
}
