package org.ciconia.web.registry;

import org.ciconia.identity.model.Level;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.party.SamlParty.SamlPolicy;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.profile.StorkProfile;
import org.ciconia.web.settings.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Which parties may be allowed more than their profile's defaults. Those that are get a warning at every start. */
@Component
class PolicyRule implements PartyRule {
    private static final Logger LOG = LoggerFactory.getLogger(PolicyRule.class);
    private static final int LEAST_RSA_BITS_EVER = 1024;

    @Override
    public void check(SamlParty party) {
        SamlPolicy policy = party.samlPolicy();
        String name = "The party " + party.name();
        if (party.profile() instanceof EidasProfile) {
            requireEidasCryptography(party, name);
        }
        Settings.check(
                policy.leastRsaBits() >= LEAST_RSA_BITS_EVER,
                name + " needs least-rsa-bits of " + LEAST_RSA_BITS_EVER + " or more");
        Settings.check(
                party.policy().nonNotified().isEmpty() || !(party.profile() instanceof StorkProfile),
                name + " speaks STORK, which has no non-notified levels");
        party.policy()
                .nonNotified()
                .forEach(uri -> Settings.check(
                        uri.contains(":") && Level.ofUri(uri).isEmpty(),
                        name + " needs the URIs of other levels in non-notified, not '" + uri + "'"));
        if (!policy.weaknesses().isEmpty()) {
            Settings.check(
                    party.kind() == PartyKind.IDP && party.profile() instanceof PlainProfile,
                    name + " cannot be allowed " + policy.weaknesses()
                            + ". Only a national IdP with the profile saml can");
            LOG.warn("{} is allowed weak cryptography: {}", name, String.join(", ", policy.weaknesses()));
        }
    }

    private static void requireEidasCryptography(SamlParty party, String name) {
        SamlPolicy policy = party.samlPolicy();
        Settings.check(
                CipherSuite.EIDAS.signatures().containsAll(policy.algorithms())
                        && policy.leastRsaBits() >= CipherSuite.EIDAS.leastRsaBits(),
                name + " speaks eIDAS, which allows only " + CipherSuite.EIDAS.signatures()
                        + " and RSA keys of 3072 bits or more");
        Settings.check(
                policy.signs() == SamlPolicy.Signs.RESPONSE || policy.signs() == SamlPolicy.Signs.BOTH,
                name + " speaks eIDAS, so it must sign the response");
    }
}
