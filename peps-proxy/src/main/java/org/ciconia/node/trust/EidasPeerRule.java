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
import org.ciconia.saml.party.Allowance;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.web.registry.PartyRule;
import org.ciconia.web.registry.Verdict;
import org.ciconia.web.settings.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** An eIDAS peer is believed only through metadata that its own country has signed. */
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
    public Optional<Verdict> trustIn(SamlParty party, List<byte[]> documents) {
        return peer(party, documents).map(trust::judge);
    }

    @Override
    public void renewTrust(SamlParty party, List<byte[]> documents) {
        peer(party, documents).ifPresent(trust::renew);
    }

    @Override
    public void fetchTrust(SamlParty party, List<byte[]> documents) {
        peer(party, documents).ifPresent(trust::fetch);
    }

    private static Optional<PeerTrust.Peer> peer(SamlParty party, List<byte[]> documents) {
        return applies(party)
                ? Optional.of(new PeerTrust.Peer(
                        party.country(), party.samlPolicy().allows(Allowance.PKCS1_CERTIFICATES), documents))
                : Optional.empty();
    }

    /** From a URL, any authority that browsers trust could speak for a country. */
    private static void requireHandedIn(SamlParty party, boolean fetched) {
        if (fetched || !party.samlPolicy().allows(Allowance.UNSIGNED_METADATA)) {
            throw new Refusal(
                    ErrorCode.METADATA_NOT_TRUSTED,
                    "signed metadata, or else a file and the setting "
                            + Allowance.UNSIGNED_METADATA.field().option() + " for this peer",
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
