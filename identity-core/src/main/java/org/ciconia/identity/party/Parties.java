package org.ciconia.identity.party;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;

/** The enabled parties at one moment, found by name or by the issuer of a message. */
public final class Parties {
    private final Map<String, Party> byName = new LinkedHashMap<>();
    private final Map<String, Party> requesters = new HashMap<>();
    private final Map<String, Party> responders = new LinkedHashMap<>();

    private final Map<Country, List<Party>> respondersByCountry = new LinkedHashMap<>();
    private final Set<String> disabledResponders;
    private final Map<String, Refusal> distrusted;

    public Parties(List<? extends Party> parties) {
        this(parties, Set.of(), Map.of());
    }

    /**
     * @param disabledResponders entityIDs whose answers get a refusal that a citizen can understand
     * @param distrusted why a peer is left out, by its name and by its entityIDs
     */
    public Parties(List<? extends Party> parties, Set<String> disabledResponders, Map<String, Refusal> distrusted) {
        this.distrusted = distrusted;
        this.disabledResponders = disabledResponders;
        for (Party party : parties) {
            index(byName, party.name(), party);
            party.requesterId().ifPresent(id -> index(requesters, id, party));
            if (party.responderId().isPresent()) {
                index(responders, party.responderId().get(), party);
                respondersByCountry
                        .computeIfAbsent(party.country(), none -> new ArrayList<>())
                        .add(party);
            }
        }
    }

    public Party named(String name) {
        return find(byName, name);
    }

    public Party requester(String entityId) {
        return find(requesters, entityId);
    }

    public Set<Country> countries() {
        return Collections.unmodifiableSet(respondersByCountry.keySet());
    }

    public List<Party> respondersIn(Country country) {
        return Collections.unmodifiableList(respondersByCountry.getOrDefault(country, List.of()));
    }

    public Optional<Party> findNamed(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    public Optional<Party> findResponder(String entityId) {
        return Optional.ofNullable(responders.get(entityId));
    }

    public Optional<Party> findRequester(String name) {
        return Optional.ofNullable(byName.get(name))
                .filter(party -> party.requesterId().isPresent());
    }

    public Optional<Party> findByIssuer(String entityId) {
        return Optional.ofNullable(requesters.get(entityId)).or(() -> Optional.ofNullable(responders.get(entityId)));
    }

    public Party responder(String entityId) {
        if (disabledResponders.contains(entityId)) {
            throw new Refusal(ErrorCode.IDP_UNAVAILABLE, "an enabled party", entityId);
        }
        return find(responders, entityId);
    }

    public Collection<Party> all() {
        return Collections.unmodifiableCollection(byName.values());
    }

    /** Those we can ask, in the order they were registered. */
    public Collection<Party> responders() {
        return Collections.unmodifiableCollection(responders.values());
    }

    private Party find(Map<String, Party> index, String key) {
        Party party = index.get(key);
        if (party == null) {
            throw distrusted.containsKey(key)
                    ? distrusted.get(key).again()
                    : new Refusal(ErrorCode.ISSUER_UNKNOWN, "a registered party", key);
        }
        return party;
    }

    private static void index(Map<String, Party> index, String key, Party party) {
        Party other = index.put(key, party);
        if (other != null) {
            throw new InvalidInput("The parties " + other.name() + " and " + party.name() + " are both " + key);
        }
    }
}
