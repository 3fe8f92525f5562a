package org.ciconia.node.trust;

import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.ciconia.saml.crypto.Keys;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.web.registry.PartyRule;
import org.ciconia.web.settings.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** An eIDAS peer is believed only through metadata that its own country has signed. */
@Component
record EidasPeerRule(TrustSettings trust, Keys keys, Clock clock) implements PartyRule {
    private static final Logger LOG = LoggerFactory.getLogger(EidasPeerRule.class);

    @Override
    public void check(Party party) {
        if (applies(party)) {
            Settings.check(
                    keys.current().metadata() != null,
                    "ciconia.keys.metadata is needed for the eIDAS peer " + party.name());
            Settings.check(
                    keys.current().encryption().stream()
                            .allMatch(key -> party.policy().isStrongEnough(key.certificate())),
                    "ciconia.keys.encryption has a key that is too short for the eIDAS peer " + party.name());
        }
    }

    @Override
    public void checkMetadata(Party party, MetadataReader document) {
        if (!applies(party)) {
            return;
        }
        trust.of(party.country(), clock.instant()).verify(document.root(), clock.instant());
        for (Entity entity : document.entities()) {
            requireCommonVersion(entity.values(Entity.VERSIONS));
            entity.nodeCountry()
                    .ifPresent(code -> Refusal.unlessEqual(
                            Problem.METADATA_NOT_TRUSTED,
                            "NodeCountry " + party.country(),
                            "NodeCountry " + Country.eidasCode(code)));
            Instant end =
                    entity.validUntil().orElseThrow(() -> new Refusal(Problem.METADATA_INVALID, "validUntil", null));
            if (clock.instant().isAfter(end)) {
                // One country's lapse must not keep the node from serving the others.
                LOG.warn("The metadata of party {} expired at {}, so its logins will be refused", party.name(), end);
            }
        }
    }

    private static boolean applies(Party party) {
        return party.kind() == PartyKind.PEER && party.profile() instanceof EidasProfile;
    }

    private static void requireCommonVersion(List<String> theirs) {
        if (!theirs.isEmpty() && Collections.disjoint(theirs, EidasProfile.VERSIONS)) {
            throw new Refusal(
                    Problem.METADATA_INVALID, "one of the protocol versions " + EidasProfile.VERSIONS, theirs);
        }
    }
}
