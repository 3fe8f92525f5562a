package org.ciconia.node.audit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ciconia.node.audit.AuditRecord.Link;
import org.ciconia.node.identifier.Secrets;
import org.springframework.stereotype.Component;

/** Walks every instance's chain from its sealed start to its sealed end. */
@Component
record Verifier(AuditStore store, Secrets secrets) {
    private static final int MOST_FAULTS = 100;

    /** @param head the last record's MAC, worth keeping elsewhere */
    record Chain(String instance, long first, long last, String head, long records, List<String> faults) {}

    record Verdict(boolean intact, List<Chain> chains) {}

    Verdict verify() {
        Map<String, Long> noted = new HashMap<>();
        Map<String, Chain> walked = new TreeMap<>();
        store.instances().forEach(instance -> walked.put(instance, steady(instance, noted)));
        noted.keySet()
                .forEach(instance ->
                        walked.computeIfAbsent(instance, gone -> walk(gone, startOf(gone), new HashMap<>())));
        List<Chain> chains = walked.values().stream()
                .map(chain -> reaching(noted.getOrDefault(chain.instance(), 0L), chain))
                .toList();
        return new Verdict(chains.stream().allMatch(chain -> chain.faults().isEmpty()), chains);
    }

    /** The chain may have grown since it was walked. */
    private Chain reaching(long noted, Chain chain) {
        if (Math.max(chain.last(), store.last(chain.instance()).map(Link::seq).orElse(0L)) >= noted
                || chain.faults().size() >= MOST_FAULTS) {
            return chain;
        }
        List<String> faults = Stream.concat(
                        chain.faults().stream(),
                        Stream.of(
                                "Another instance saw it reach record " + noted + ", so it was removed or wound back."))
                .toList();
        return new Chain(chain.instance(), chain.first(), chain.last(), chain.head(), chain.records(), faults);
    }

    /** Pruning moves the start, and may do so during the walk. */
    private Chain steady(String instance, Map<String, Long> noted) {
        Link start = startOf(instance);
        Chain chain = walk(instance, start, noted);
        return chain.faults().isEmpty() || startOf(instance).equals(start)
                ? chain
                : walk(instance, startOf(instance), noted);
    }

    private Link startOf(String instance) {
        return store.sealed(instance, AuditStore.Side.START).orElse(Link.BEFORE_FIRST);
    }

    /** @param noted gains the highest record number that this chain has noted of each other one */
    private Chain walk(String instance, Link start, Map<String, Long> noted) {
        Optional<Link> end = store.sealed(instance, AuditStore.Side.END);
        List<String> faults = new ArrayList<>();
        Link previous = start;
        long records = 0;
        for (List<AuditRecord> page = store.chain(instance, Long.MIN_VALUE, AuditStore.PAGE);
                !page.isEmpty() && faults.size() < MOST_FAULTS;
                page = store.chain(instance, page.get(page.size() - 1).seq(), AuditStore.PAGE)) {
            for (AuditRecord entry : page) {
                Optional<String> fault = faultOf(entry, previous);
                fault.ifPresent(faults::add);
                if (fault.isEmpty() && entry.what().event().equals(ChainNotes.EVENT)) {
                    noted.merge(
                            entry.what().entityId(), Long.parseLong(entry.what().messageId()), Math::max);
                }
                previous = entry.seq() > previous.seq() ? entry.link() : previous;
                records++;
            }
        }
        if (end.isEmpty()) {
            faults.add("The seal on its end is missing or forged.");
        } else if (end.get().seq() > previous.seq() && faults.size() < MOST_FAULTS) {
            faults.add("Records " + (previous.seq() + 1) + " to " + end.get().seq() + " were cut off its end.");
        }
        return new Chain(instance, start.seq() + 1, previous.seq(), previous.mac(), records, faults);
    }

    private Optional<String> faultOf(AuditRecord entry, Link previous) {
        if (entry.seq() > previous.seq() + 1) {
            return Optional.of("Records " + (previous.seq() + 1) + " to " + (entry.seq() - 1) + " were deleted.");
        }
        return entry.follows(previous, secrets.audit())
                ? Optional.empty()
                : Optional.of("Record " + entry.seq() + " was edited or forged.");
    }
}
