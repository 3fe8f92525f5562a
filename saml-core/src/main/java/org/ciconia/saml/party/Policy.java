package org.ciconia.saml.party;

import java.util.List;
import org.ciconia.saml.crypto.SignatureAlgorithm;
import org.ciconia.saml.model.Level;

/**
 * What the operator allows a party.
 *
 * @param highestLevel no answer of the party counts for more than this
 * @param algorithms accepted from it, and used towards it in this order of preference
 * @param allowUnencrypted accept clear assertions even though its profile encrypts them
 */
public record Policy(Level highestLevel, List<SignatureAlgorithm> algorithms, boolean allowUnencrypted) {}
