package org.ciconia.registry.oidc;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.Finding;
import org.ciconia.oidc.metadata.ClientMetadata;
import org.ciconia.oidc.metadata.KeysCheck;
import org.ciconia.oidc.metadata.OidcMetadata;
import org.ciconia.oidc.metadata.OidcTrust;
import org.ciconia.registry.protocol.Submission;
import org.ciconia.saml.inspect.Reachability;

/** @param recalled what was found in the members that a stored copy no longer has */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record OidcSubmission(OidcSupport oidc, byte[] document, List<Finding> recalled, boolean isCopy) implements Submission {
    @Override
    public Admitted admit(Definition wanted) {
        OidcTrust.Admitted admitted = oidc.trust().admit(wanted, document);
        return new Admitted(
                admitted.definition(),
                admitted.party(),
                List.of(admitted.metadata().toKeep()),
                List.of(isCopy ? recalled : admitted.aboutDropped()));
    }

    @Override
    public Checkup check(Definition wanted, boolean offline) {
        OidcTrust.Examined examined = oidc.trust().examine(wanted, document);
        List<Finding> findings = new ArrayList<>(examined.findings());
        findings.addAll(recalled);
        if (offline || examined.metadata() == null) {
            return new Checkup(findings, List.of());
        }
        KeysCheck keys = KeysCheck.of(examined.metadata(), oidc.fetch().network());
        Reachability.Result ways =
                new Reachability(oidc.fetch().network()).of(examined.metadata().endpoints());
        findings.addAll(keys.findings());
        findings.addAll(ways.findings());
        return new Checkup(
                findings,
                Stream.concat(keys.reached().stream(), ways.reached().stream()).toList());
    }

    @Override
    public Optional<String> suggestedName(Definition wanted) {
        if (wanted.kind() != PartyKind.SP) {
            return Optional.empty();
        }
        // What is wrong with the metadata is told first, as it may be why there is no client ID.
        OidcMetadata sound = oidc.trust()
                .admit(wanted.with(Field.NAME, List.of("unnamed")), document)
                .metadata();
        return Optional.of(new ClientMetadata(sound.json()).suggestedName()).filter(name -> !name.isEmpty());
    }
}
