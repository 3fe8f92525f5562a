package org.ciconia.saml.inspect;

import java.security.PrivateKey;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.Address;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.binding.Freshness.Times;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.crypto.AssertionDecrypter;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.profile.Assertion;
import org.ciconia.saml.profile.EidasValues;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.profile.Status;
import org.ciconia.saml.profile.StorkProfile;
import org.ciconia.saml.profile.StorkValues;
import org.ciconia.saml.xml.SamlSchema;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/** Explains a response or an assertion. */
record AnswerReports(Findings findings, Signatures signatures, Times times, List<PrivateKey> keys) {
    Report.Answer response(SamlMessage inbound) {
        Xml response = inbound.xml();
        Status status = findings.read(() -> Optional.of(Status.read(response)));
        List<Xml> carried = response.children().stream()
                .filter(child -> child.is(Ns.SAML, "Assertion") || child.is(Ns.SAML, "EncryptedAssertion"))
                .toList();
        if (status != null && status.succeeded() && carried.size() != 1) {
            findings.error(
                    ErrorCode.ASSERTION_COUNT, "A success needs one assertion, and this has " + carried.size() + ".");
        }
        if (response.attribute("InResponseTo").isEmpty()) {
            findings.error(ErrorCode.LOGIN_UNKNOWN, "It has no InResponseTo, and unsolicited responses are refused.");
        }
        findings.check(() -> times.requireRecent(response));
        findings.check(() -> SamlSchema.require(response));
        return report("response", inbound, status, carried.stream().findFirst());
    }

    Report.Answer assertion(Xml assertion) {
        return report("assertion", SamlMessage.bare(assertion), null, Optional.of(assertion));
    }

    private Report.Answer report(String kind, SamlMessage inbound, @Nullable Status status, Optional<Xml> carried) {
        Optional<Xml> encrypted = carried.filter(element -> element.name().equals("EncryptedAssertion"));
        Optional<Xml> assertion = encrypted.isPresent() ? decrypted(encrypted.get()) : carried;
        Xml root = kind.equals("assertion") ? assertion.orElse(inbound.xml()) : inbound.xml();
        String profile = ProfileGuess.of(
                Stream.concat(Stream.of(root), assertion.stream()).toList());
        CipherSuite suite = Profile.named(profile).suite();
        Report.Assertion inner = assertion.map(element -> facts(element, suite)).orElse(null);
        Report.Signature ofAssertion = inner == null ? null : inner.signature();
        Report.Signature signature = kind.equals("assertion") ? ofAssertion : signatures.on(inbound, suite);
        if (signature == null) {
            noteUnsigned(kind, ofAssertion != null || (encrypted.isPresent() && assertion.isEmpty()));
        }
        List<Report.Value> attributes = assertion.stream()
                .flatMap(element -> Assertion.attributesOf(element).stream())
                .map(attribute -> value(attribute, profile))
                .toList();
        Report.Encryption encryption = encrypted
                .map(element -> encryption(element, assertion.isPresent(), suite))
                .orElse(null);
        return new Report.Answer(
                kind,
                profile,
                root.attribute("ID").orElse(null),
                findings.read(() -> root.childText(Ns.SAML, "Issuer")
                        .or(() -> assertion.flatMap(element -> element.childText(Ns.SAML, "Issuer")))),
                root.attribute("Destination").orElse(null),
                findings.read(() -> root.time("IssueInstant")),
                root.attribute("InResponseTo").orElse(null),
                status,
                findings.read(() -> assertion.flatMap(AnswerReports::level)),
                inner,
                attributes,
                encryption,
                signature,
                findings.all());
    }

    private void noteUnsigned(String kind, boolean maybeInside) {
        if (kind.equals("assertion") || maybeInside) {
            findings.warning(
                    ErrorCode.SIGNATURE_MISSING.code(),
                    kind.equals("assertion")
                            ? "The assertion has no signature of its own, so it counts only inside a signed response."
                            : "The response itself is not signed. It passes only with a signed assertion, from a party whose policy allows that.");
        } else {
            findings.error(ErrorCode.SIGNATURE_MISSING, "Nothing in it is signed.");
        }
    }

    private Optional<Xml> decrypted(Xml encrypted) {
        return keys.isEmpty()
                ? Optional.empty()
                : findings.attempt(() -> new AssertionDecrypter(keys, MetadataReader.GATE)
                        .decrypt(encrypted, CipherSuite.ORDINARY, true));
    }

    private Report.Encryption encryption(Xml encrypted, boolean decrypted, CipherSuite suite) {
        try {
            AssertionDecrypter.requireAllowed(encrypted, suite, true);
        } catch (Refusal refusal) {
            findings.warning(refusal.error().code(), refusal.sentence());
        }
        List<Xml> parts = encrypted.tree();
        return new Report.Encryption(
                parts.stream()
                        .flatMap(part -> part.attribute("Algorithm").stream())
                        .distinct()
                        .toList(),
                parts.stream()
                        .flatMap(part ->
                                findings
                                        .attempt(() -> XmlSignatures.certificatesInKeyInfo(part))
                                        .orElse(List.of())
                                        .stream())
                        .map(Report.Certificate::of)
                        .toList(),
                decrypted);
    }

    private static Optional<String> level(Xml assertion) {
        return StorkProfile.levelIn(Assertion.attributesOf(assertion))
                .map(Level::key)
                .or(() -> Assertion.contextsIn(assertion)
                        .map(uri -> Level.ofUri(uri).map(Level::key).orElse(uri)));
    }

    private Report.Assertion facts(Xml assertion, CipherSuite suite) {
        Optional<Xml> nameId =
                assertion.inside(Ns.SAML, "Subject", Ns.SAML, "NameID").stream().findFirst();
        Optional<Xml> conditions = findings.attempt(() -> assertion.require(Ns.SAML, "Conditions"));
        conditions.ifPresent(element -> findings.check(() -> times.requireInForce(element)));
        findings.check(() -> SamlSchema.require(assertion));

        return new Report.Assertion(
                nameId.map(Xml::text).orElse(null),
                nameId.flatMap(element -> element.attribute("Format")).orElse(null),
                findings.read(() -> Assertion.contextsIn(assertion)),
                conditions.stream()
                        .flatMap(
                                element -> element.inside(Ns.SAML, "AudienceRestriction", Ns.SAML, "Audience").stream())
                        .map(Xml::text)
                        .toList(),
                findings.read(() -> conditions.flatMap(element -> element.time("NotBefore"))),
                findings.read(() -> conditions.flatMap(element -> element.time("NotOnOrAfter"))),
                signatures.on(assertion, suite));
    }

    private Report.Value value(Xml attribute, String profile) {
        String name = attribute.attribute("Name").orElse("");
        List<String> written = attribute.children(Ns.SAML, "AttributeValue").stream()
                .map(Xml::text)
                .toList();
        List<String> read = Attribute.named(name)
                .flatMap(known -> findings.attempt(() -> Assertion.read(
                                List.of(attribute),
                                List.of(known),
                                profile.equals("stork") ? StorkValues::decode : EidasValues::decode)
                        .getOrDefault(known, List.of())
                        .stream()
                        .map(value -> known.form() == Form.ADDRESS
                                ? Address.ofValue(value).text()
                                : value)
                        .toList()))
                .orElse(written);
        return new Report.Value(
                name,
                false,
                StorkProfile.statusOf(attribute).orElse(null),
                written,
                written.containsAll(read) ? List.of() : read);
    }
}
