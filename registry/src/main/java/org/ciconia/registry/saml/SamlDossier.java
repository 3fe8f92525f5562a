package org.ciconia.registry.saml;

import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.registry.protocol.Dossier;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.trust.PartyRule;
import org.ciconia.saml.trust.Verdict;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;

record SamlDossier(SamlSupport saml, SamlParty party, List<byte[]> documents) implements Dossier {
    @Override
    public String profile() {
        return party.profile().name();
    }

    @Override
    public String subjectSource() {
        if (party.kind() != PartyKind.IDP || !(party.profile() instanceof PlainProfile idp)) {
            return "";
        }
        // An IdP sends another value for another format.
        return idp.mapping()
                        .subjectAttribute()
                        .map(name -> "the attribute " + name)
                        .orElse("the NameID in the format "
                                + idp.shape().nameIdFormat().name().toLowerCase(Locale.ROOT))
                + idp.mapping().rules().stream()
                        .filter(rule -> rule.attribute().isIdentifier())
                        .map(rule -> " and " + rule.name())
                        .sorted()
                        .collect(Collectors.joining());
    }

    @Override
    public List<Mapped> mapping() {
        if (!(party.profile() instanceof PlainProfile plain)) {
            return List.of();
        }
        List<Mapped> mapped = new ArrayList<>();
        if (party.isNationalIdp()) {
            mapped.add(new Mapped(
                    "subject", plain.mapping().subjectAttribute().orElse("NameID"), Attribute.IDENTIFIER.key()));
        }
        plain.mapping().rules().forEach(rule -> mapped.add(Mapped.of(rule)));
        plain.mapping().contexts().forEach(rule -> mapped.add(Mapped.of(rule)));
        return mapped;
    }

    @Override
    public Introduction introduction() {
        return new Introduction(saml.ours().getObject().urlsFor(party), Map.of());
    }

    @Override
    public ResponseEntity<byte[]> ourMetadata() {
        return Pages.metadata(saml.ours().getObject().documentFor(party));
    }

    @Override
    public List<Map.Entry<String, X509Certificate>> certificates() {
        return Stream.concat(
                        party.signingCertificates().map(one -> Map.entry("signing", one)),
                        party.encryptionCertificates().map(one -> Map.entry("encryption", one)))
                .distinct()
                .toList();
    }

    @Override
    public boolean getsDetailsInClear() {
        return party.sp() == null
                || !party.profile().encryptsAssertions()
                || party.encryptionKey().isEmpty();
    }

    @Override
    public Optional<Verdict> verdict(PartyRule.Lists lists) {
        return saml.trust().verdictOn(party, documents, lists);
    }
}
