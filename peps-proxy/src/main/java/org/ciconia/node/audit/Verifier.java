package org.ciconia.node.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.node.identifier.Secrets;
import org.springframework.stereotype.Component;

/** Walks every instance's chain from its sealed start to its sealed end. */
@Component
record Verifier(AuditStore store, Secrets secrets, ChainNotes notes) {
    private static final int MOST_FAULTS = 100;

    /** @param head the last record's MAC, worth keeping elsewhere */
    record Chain(String instance, long first, long last, String head, long records, List<String> faults) {}

    record Verdict(boolean intact, List<Chain> chains) {}

    Verdict verify() {
        Map<String, Long> noted = notes.highest();
        List<Chain> chains = Stream.concat(store.instances().stream(), noted.keySet().stream())
                .distinct()
                .map(this::steady)
                .map(chain -> reaching(noted.getOrDefault(chain.instance(), 0L), chain))
                .toList();
        return new Verdict(chains.stream().allMatch(chain -> chain.faults().isEmpty()), chains);
    }

    private static Chain reaching(long noted, Chain chain) {
        if (chain.last() >= noted || chain.faults().size() >= MOST_FAULTS) {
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
    private Chain steady(String instance) {
        Link start = startOf(instance);
        Chain chain = walk(instance, start);
        return chain.faults().isEmpty() || startOf(instance).equals(start) ? chain : walk(instance, startOf(instance));
    }

    private Link startOf(String instance) {
        return store.sealed(instance, AuditStore.Side.START).orElse(Link.BEFORE_FIRST);
    }

    private Chain walk(String instance, Link start) {
        Optional<Link> end = store.sealed(instance, AuditStore.Side.END);
        List<String> faults = new ArrayList<>();
        Link previous = start;
        long records = 0;
        for (List<Entry> page = store.chain(instance, Long.MIN_VALUE, AuditStore.PAGE);
                !page.isEmpty() && faults.size() < MOST_FAULTS;
                page = store.chain(instance, page.get(page.size() - 1).seq(), AuditStore.PAGE)) {
            for (Entry entry : page) {
                faultOf(entry, previous).ifPresent(faults::add);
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

    private Optional<String> faultOf(Entry entry, Link previous) {
        if (entry.seq() > previous.seq() + 1) {
            return Optional.of("Records " + (previous.seq() + 1) + " to " + (entry.seq() - 1) + " were deleted.");
        }
        return entry.follows(previous, secrets.audit())
                ? Optional.empty()
                : Optional.of("Record " + entry.seq() + " was edited or forged.");
    }
}
