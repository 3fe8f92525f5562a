package org.ciconia.web.registry;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.problem.Finding;
import org.ciconia.saml.party.SamlParty;

/** Asks the server's rules whether they believe a party's metadata. */
record Verdicts(List<PartyRule> rules) {
    Optional<Verdict> now(SamlParty party, List<byte[]> documents) {
        return rules.stream()
                .flatMap(rule -> rule.trustIn(party, documents).stream())
                .findFirst();
    }

    /** What the fetches bring shows in a later verdict. */
    Optional<Verdict> whileRenewing(SamlParty party, List<byte[]> documents) {
        rules.forEach(rule -> rule.renewTrust(party, documents));
        return now(party, documents);
    }

    /** It waits for the network. */
    Optional<Verdict> afterFetching(SamlParty party, List<byte[]> documents) {
        rules.forEach(rule -> rule.fetchTrust(party, documents));
        return now(party, documents);
    }

    List<Finding> findings(SamlParty party, List<byte[]> documents, boolean offline) {
        return (offline ? now(party, documents) : afterFetching(party, documents))
                .stream()
                        .flatMap(verdict -> Stream.concat(
                                Stream.ofNullable(verdict.refusal())
                                        .map(refusal ->
                                                Finding.error(refusal.error().code(), refusal.sentence())),
                                verdict.failures().stream()
                                        .map(failure -> Finding.warning("trust-unreachable", failure + "."))))
                        .toList();
    }
}
