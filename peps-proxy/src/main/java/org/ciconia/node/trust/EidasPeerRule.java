package org.ciconia.node.trust;

import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.CountryTrust;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.trust.PartyRule;
import org.ciconia.saml.trust.Verdict;
import org.ciconia.web.settings.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The node's part of {@code PartyTrust}: an eIDAS peer is believed only through metadata that its own country has signed. */
@Component
record EidasPeerRule(PeerTrust trust, Keys keys, Clock clock) implements PartyRule {
    private static final Logger LOG = LoggerFactory.getLogger(EidasPeerRule.class);

    @Override
    public void check(SamlParty party) {
        if (applies(party)) {
            Settings.check(
                    keys.current().metadata() != null,
                    "ciconia.keys.metadata is needed for the eIDAS peer " + party.name());
            Settings.check(
                    keys.current().encryption().stream()
                            .allMatch(key -> party.samlPolicy().isStrongEnough(key.certificate())),
                    "ciconia.keys.encryption has a key that is too short for the eIDAS peer " + party.name());
        }
    }

    @Override
    public void checkMetadata(SamlParty party, MetadataReader document, boolean fetched) {
        if (!applies(party)) {
            return;
        }
        boolean signed = XmlSignatures.isSigned(document.root());
        if (signed) {
            CountryTrust.signersOf(document.root());
        } else {
            requireHandedIn(party, fetched);
        }
        for (Entity entity : document.entities()) {
            requireCommonVersion(entity.values(Entity.VERSIONS));
            entity.nodeCountry()
                    .ifPresent(code -> Refusal.unlessEqual(
                            ErrorCode.METADATA_NOT_TRUSTED,
                            "NodeCountry " + party.country(),
                            "NodeCountry " + Country.eidasCode(code)));
            if (signed && entity.validUntil().isEmpty()) {
                throw new Refusal(ErrorCode.METADATA_INVALID, "validUntil", null);
            }
            // One country's lapse must not keep the node from serving the others.
            entity.validUntil()
                    .filter(clock.instant()::isAfter)
                    .ifPresent(end -> LOG.warn(
                            "The metadata of party {} expired at {}, so its logins will be refused",
                            party.name(),
                            end));
        }
    }

    @Override
    public Optional<Verdict> verdictOn(SamlParty party, List<byte[]> documents, Lists lists) {
        if (!applies(party)) {
            return Optional.empty();
        }
        PeerTrust.Peer peer =
                new PeerTrust.Peer(party.country(), party.samlPolicy().allowPkcs1Certificates(), documents);
        if (lists == PartyRule.Lists.FETCH_FIRST) {
            trust.fetch(peer);
        } else if (lists == PartyRule.Lists.RENEW_LATER) {
            trust.renew(peer);
        }
        return Optional.of(trust.judge(peer).on(party.name()));
    }

    /** Unsigned metadata must come as a file. If it were fetched, any authority that browsers trust could speak for a country. */
    private static void requireHandedIn(SamlParty party, boolean fetched) {
        if (fetched || !party.samlPolicy().allowUnsignedMetadata()) {
            throw new Refusal(
                    ErrorCode.METADATA_NOT_TRUSTED,
                    "signed metadata, or else a file and the setting allow-unsigned-metadata for this peer",
                    fetched ? "unsigned metadata from a URL" : "unsigned metadata");
        }
    }

    private static boolean applies(SamlParty party) {
        return party.kind() == PartyKind.PEER && party.profile() instanceof EidasProfile;
    }

    private static void requireCommonVersion(List<String> theirs) {
        if (!theirs.isEmpty() && Collections.disjoint(theirs, EidasProfile.VERSIONS)) {
            throw new Refusal(
                    ErrorCode.METADATA_INVALID, "one of the protocol versions " + EidasProfile.VERSIONS, theirs);
        }
    }
}
