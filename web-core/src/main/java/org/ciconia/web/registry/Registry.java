package org.ciconia.web.registry;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.party.SamlParty;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The enabled parties that this instance trusts, ready for logins. */
@Component
public final class Registry {
    private static final Logger LOG = LoggerFactory.getLogger(Registry.class);

    private final PartyStore store;
    private final DeclaredParties declared;
    private final Verdicts judge;
    private final Map<String, Integer> unfit;
    private volatile Parties parties = new Parties(List.of());
    private volatile Map<String, Verdict> verdicts = Map.of();
    private List<Enabled> enabled = List.of();
    private Set<String> disabledResponders = Set.of();
    private long version;
    private List<Long> filesChangedAt;

    private record Enabled(SamlParty party, Registration registration) {}

    Registry(PartyStore store, DeclaredParties declared, Intake intake) {
        this.store = store;
        this.declared = declared;
        this.judge = intake.verdicts();
        this.filesChangedAt = declared.filesChangedAt();
        this.unfit = declared.apply();
        reload();
    }

    /** Picks up changes of trust, what another instance has changed, and metadata files that were replaced. */
    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    synchronized void follow() {
        boolean trustChanged = judgeAgain();
        if (trustChanged) {
            publish();
        }
        List<Long> files = declared.filesChangedAt();
        // When an anchor is replaced, a file may have been waiting for the new one.
        boolean anchorLost = trustChanged && verdicts.values().stream().anyMatch(verdict -> !verdict.anchored());
        if (!files.equals(filesChangedAt) || (anchorLost && !files.isEmpty())) {
            declared.applyChangedFiles();
            filesChangedAt = files;
        }
        if (store.version() != version) {
            reload();
        }
    }

    public Parties parties() {
        return parties;
    }

    /** On each enabled party that needs an anchor, by name. */
    public Map<String, Verdict> verdicts() {
        return verdicts;
    }

    synchronized void reload() {
        long latest = store.version();
        List<Registration> live = store.live();
        enabled = live.stream()
                .filter(this::isServed)
                .map(registration -> new Enabled(registration.party(), registration))
                .toList();
        disabledResponders = live.stream()
                .filter(registration -> !isServed(registration))
                .flatMap(registration -> Stream.ofNullable(registration.party().idp()))
                .map(IdpRole::entityId)
                .collect(Collectors.toSet());
        judgeAgain();
        publish();
        version = latest;
    }

    private boolean isServed(Registration party) {
        return party.enabled() && !Objects.equals(unfit.get(party.name()), party.version());
    }

    /** Returns whether a party has lost or regained trust, or is now refused for another reason. */
    private boolean judgeAgain() {
        Map<String, Verdict> now = new HashMap<>();
        for (Enabled one : enabled) {
            judge.whileRenewing(one.party(), one.registration().documents())
                    .ifPresent(verdict -> now.put(one.party().name(), verdict));
        }
        Map<String, Verdict> before = verdicts;
        verdicts = now;
        List<String> changed = now.keySet().stream()
                .filter(name -> !reasonAgainst(name, before).equals(reasonAgainst(name, now)))
                .toList();
        changed.forEach(name -> reasonAgainst(name, now)
                .ifPresentOrElse(
                        reason -> LOG.error("The party {} is refused. {}", name, reason),
                        () -> LOG.info("The party {} is trusted again", name)));
        return !changed.isEmpty();
    }

    private void publish() {
        List<SamlParty> trusted = new ArrayList<>();
        Map<String, Refusal> distrusted = new HashMap<>();
        for (Enabled one : enabled) {
            refusalOf(one.party().name(), verdicts)
                    .ifPresentOrElse(
                            refusal -> Stream.concat(
                                            Stream.of(one.party().name()), one.registration().entityIds().stream())
                                    .forEach(key -> distrusted.put(key, refusal)),
                            () -> trusted.add(one.party()));
        }
        parties = new Parties(trusted, disabledResponders, distrusted);
    }

    private static Optional<String> reasonAgainst(String name, Map<String, Verdict> verdicts) {
        return refusalOf(name, verdicts).map(Refusal::getMessage);
    }

    private static Optional<Refusal> refusalOf(String name, Map<String, Verdict> verdicts) {
        return Optional.ofNullable(verdicts.get(name)).map(Verdict::refusal);
    }
}
