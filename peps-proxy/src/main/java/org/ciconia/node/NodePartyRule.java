package org.ciconia.node;

import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.trust.PartyRule;
import org.ciconia.web.settings.Settings;
import org.springframework.stereotype.Component;

/** What a node demands of each party, so that every login with it can work. */
@Component
record NodePartyRule(NodeSettings node, Keys keys) implements PartyRule {
    @Override
    public void check(SamlParty party) {
        party.signer(keys);
        requireRightSideOfBorder(party);
        Settings.check(
                party.kind() != PartyKind.IDP || party.profile() instanceof PlainProfile,
                "The national IdP " + party.name() + " must have the profile saml");
        Settings.check(
                !party.samlPolicy().allowUnsigned() || party.profile() instanceof PlainProfile,
                "The party " + party.name() + " must sign its requests. Only the profile saml takes allow-unsigned");
        boolean encrypts = party.idp() != null && party.mustEncrypt();
        Settings.check(
                !encrypts || !keys.current().encryption().isEmpty(),
                "ciconia.keys.encryption needs a key, for the assertions of " + party.name());
    }

    /** Consent and identifiers both depend on which side of the border a party stands. */
    void requireRightSideOfBorder(Party party) {
        Country home = node.home();
        Settings.check(
                (party.kind() == PartyKind.PEER) != party.country().equals(home),
                "The party " + party.name() + " is in " + party.country() + ". Service providers and IdPs must be in "
                        + home + ", and peers outside it");
    }
}
