package org.ciconia.registry.party;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.trust.PartyRule;
import org.ciconia.saml.trust.Verdict;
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

    /** The versions, by name, of the parties that this instance found at its start that it cannot serve. */
    private final Map<String, Integer> unfit;

    private volatile Parties parties = new Parties(List.of());
    private volatile Map<String, Verdict> verdicts = Map.of();
    private List<Registration> enabled = List.of();
    private Set<String> disabledResponders = Set.of();
    private long version;
    private List<Long> filesChangedAt;

    Registry(PartyStore store, DeclaredParties declared) {
        this.store = store;
        this.declared = declared;

        this.filesChangedAt = declared.filesChangedAt();
        try {
            declared.apply();
        } catch (InvalidInput e) {
            // The findings go into the message, because that is all that a failed start may show.
            throw new InvalidInput(e.inOneLine(), e);
        }
        this.unfit = store.live().stream()
                .filter(party -> party.enabled() && !store.isDeclared(party.name()) && !declared.canBeServed(party))
                .collect(Collectors.toMap(Registration::name, Registration::version));
        reload();
    }

    public Parties parties() {
        return parties;
    }

    /** The verdict on each enabled party that needs an anchor, by name. */
    public Map<String, Verdict> verdicts() {
        return verdicts;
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
            try {
                declared.apply();
            } catch (InvalidInput e) {
                LOG.error("A metadata file has changed, and the last good copy stays. {}", e.inOneLine());
            }
            filesChangedAt = files;
        }
        if (store.version() != version) {
            reload();
        }
    }

    synchronized void reload() {
        long latest = store.version();
        List<Registration> served = new ArrayList<>();
        Set<String> disabled = new HashSet<>();
        for (Registration one : store.live()) {
            if (one.enabled() && !Objects.equals(unfit.get(one.name()), one.version())) {
                served.add(one);
            } else {
                one.party().responderId().ifPresent(disabled::add);
            }
        }
        enabled = served;
        disabledResponders = disabled;
        judgeAgain();
        publish();
        version = latest;
    }

    /** Returns whether a party has lost or regained trust, or is now refused for another reason. */
    private boolean judgeAgain() {
        Map<String, Verdict> now = new HashMap<>();
        for (Registration one : enabled) {
            one.dossier().verdict(PartyRule.Lists.RENEW_LATER).ifPresent(verdict -> now.put(one.name(), verdict));
        }
        boolean changed = false;
        for (String name : now.keySet()) {
            Optional<Refusal> refusal = refusalOf(name, now);
            if (!refusal.map(Refusal::getMessage)
                    .equals(refusalOf(name, verdicts).map(Refusal::getMessage))) {
                changed = true;
                refusal.ifPresentOrElse(
                        why -> LOG.error("The party {} is refused. {}", name, why.getMessage(), why.getCause()),
                        () -> LOG.info("The party {} is trusted again", name));
            }
        }
        verdicts = now;
        return changed;
    }

    private void publish() {
        List<Party> trusted = new ArrayList<>();
        Map<String, Refusal> distrusted = new HashMap<>();
        for (Registration one : enabled) {
            Refusal refusal = refusalOf(one.name(), verdicts).orElse(null);
            if (refusal == null) {
                trusted.add(one.party());
            } else {
                distrusted.put(one.name(), refusal);
                one.entityIds().forEach(id -> distrusted.put(id, refusal));
            }
        }
        parties = new Parties(trusted, disabledResponders, distrusted);
    }

    private static Optional<Refusal> refusalOf(String name, Map<String, Verdict> verdicts) {
        return Optional.ofNullable(verdicts.get(name)).map(Verdict::refusal);
    }
}
