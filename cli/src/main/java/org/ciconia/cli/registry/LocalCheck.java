package org.ciconia.cli.registry;

import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.fetch.Network;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.oidc.metadata.KeysCheck;
import org.ciconia.oidc.metadata.OidcTrust;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.inspect.Reachability;
import org.ciconia.saml.trust.PartyRule;
import org.ciconia.saml.trust.PartyTrust;
import org.ciconia.wallet.metadata.SchemeTrust;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The checks that a node makes on metadata, made from this machine with no node. */
record LocalCheck(Network network, boolean offline) {
    record Checkup(List<Finding> findings, List<String> reached) {}

    JsonNode of(Definition wanted) {
        return JsonMapper.shared()
                .valueToTree(
                        switch (wanted.protocol()) {
                            case SAML -> checkSaml(wanted);
                            case OIDC -> orItsFindings(() -> checkOidc(wanted));
                            case WALLET -> orItsFindings(() -> checkWallet(wanted));
                        });
    }

    /** A document that cannot be fetched is a finding, and a wrong setting is an error. */
    private static Checkup orItsFindings(Supplier<Checkup> check) {
        try {
            return check.get();
        } catch (InvalidInput e) {
            if (e.findings().isEmpty()) {
                throw e;
            }
            return new Checkup(e.findings(), List.of());
        }
    }

    private Checkup checkOidc(Definition wanted) {
        OidcTrust trust = OidcTrust.withoutNode();
        OidcTrust.Examined examined = trust.examine(
                wanted,
                wanted.urls().isEmpty()
                        ? MetadataFiles.readJson(trust.sourceOf(wanted))
                        : trust.fetch(wanted, network));
        if (offline || examined.metadata() == null) {
            return new Checkup(examined.findings(), List.of());
        }
        KeysCheck keys = KeysCheck.of(examined.metadata(), network);
        Reachability.Result ways =
                new Reachability(network).of(examined.metadata().endpoints());
        return new Checkup(
                Stream.of(examined.findings(), keys.findings(), ways.findings())
                        .flatMap(List::stream)
                        .toList(),
                Stream.concat(keys.reached().stream(), ways.reached().stream()).toList());
    }

    private Checkup checkWallet(Definition wanted) {
        SchemeTrust trust = SchemeTrust.withoutNode(Clock.systemUTC());
        SchemeTrust.Examined examined = trust.examine(
                wanted,
                wanted.urls().isEmpty()
                        ? MetadataFiles.readJson(trust.sourceOf(wanted))
                        : trust.fetch(wanted, network));
        Reachability.Result ways = new Reachability(network)
                .of(
                        offline || examined.document() == null
                                ? List.of()
                                : examined.document().endpoints());
        return new Checkup(
                Stream.concat(examined.findings().stream(), ways.findings().stream())
                        .toList(),
                ways.reached());
    }

    private Checkup checkSaml(Definition wanted) {
        List<Published> documents = new ArrayList<>();
        for (String source : wanted.list(Field.METADATA)) {
            try {
                documents.add(
                        WebUrls.looksLikeOne(source)
                                ? Published.fetch(network, source, wanted)
                                : MetadataFiles.read(source, wanted));
            } catch (IOException e) {
                return new Checkup(
                        List.of(Finding.error("metadata-unreachable", String.valueOf(e.getMessage()))), List.of());
            }
        }
        // No finding depends on the node's country, and a node's own rules and anchors are not at hand.
        PartyTrust trust = new PartyTrust(List.of(), Vocabulary.STANDARD, "EU", false, true, Clock.systemUTC());
        PartyCheck.Result result = PartyTrust.examine(wanted, documents, trust.vocabulary(), trust.clock());
        List<Finding> findings = trust.findingsOn(wanted, result, PartyRule.Lists.AT_HAND);
        Reachability.Result ways = new Reachability(network).of(offline ? List.of() : result.endpoints());
        return new Checkup(
                Stream.concat(findings.stream(), ways.findings().stream()).toList(), ways.reached());
    }
}
