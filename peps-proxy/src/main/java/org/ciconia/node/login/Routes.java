package org.ciconia.node.login;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** Decides whom to ask: a national IdP for our own citizens, a peer for anyone else's. Nobody is sent to a party whose metadata has expired, because its answer would be refused. */
public record Routes(Country home, Supplier<Parties> parties, Clock clock) {
    /** The URIs of the eIDAS levels that our own citizens can reach. */
    public List<String> homeLevels() {
        return respondersIn(home)
                .flatMap(party -> party.policy().levelUris())
                .distinct()
                .toList();
    }

    /** The countries that can sign a citizen in at this level. */
    List<Country> countries(Assurance asked) {
        return parties.get().countries().stream()
                .filter(country -> reaching(asked, country).anyMatch(this::isCurrent))
                .toList();
    }

    /** Those of them that have a party fit for this request. */
    List<Country> countries(Requirements asked, Sources sources) {
        return countries(asked.assurance()).stream()
                .filter(country -> reaching(asked.assurance(), country)
                        .anyMatch(party -> isCurrent(party) && sources.isFit(asked, party)))
                .toList();
    }

    /** The countries that are connected but cannot reach this level. */
    List<Country> countriesBelow(Assurance asked) {
        return parties.get().countries().stream()
                .filter(country -> reaching(asked, country).findAny().isEmpty())
                .toList();
    }

    /** Empty if the citizen must be asked for their country. A signed country counts before the unsigned parameter. */
    Optional<List<Party>> forService(LoginRequest request, String countryParameter, Sources sources) {
        Assurance asked = request.requirements().assurance();
        Optional<Country> signed = Optional.ofNullable(request.citizenCountry());
        Optional<List<Party>> route = toNamedIdp(request, signed, sources)
                .or(() -> signed.or(() -> Optional.of(countryParameter)
                                .filter(code -> !code.isEmpty())
                                .map(Country::of))
                        .map(country -> to(country, request.requirements(), sources)));
        if (route.isEmpty() && countries(asked).isEmpty()) {
            throw parties.get().countries().stream()
                    .flatMap(country -> reaching(asked, country))
                    .findFirst()
                    .map(Routes::expired)
                    .orElseGet(() ->
                            new Refusal(ErrorCode.LEVEL_UNAVAILABLE, "a level that some country can reach", asked));
        }
        if (route.isEmpty() && countries(request.requirements(), sources).isEmpty()) {
            // There is nothing to choose, so this throws what stands in the way.
            return Optional.of(to(countries(asked).get(0), request.requirements(), sources));
        }
        return route;
    }

    Party party(String name) {
        return parties.get().named(name);
    }

    /** For the party that has answered, which may be a peer. */
    void requireStillUsable(String name, Assurance asked) {
        if (parties.get()
                .findNamed(name)
                .filter(party -> party.kind() == PartyKind.PEER)
                .isEmpty()) {
            requireUsableIdp(name, asked);
        }
    }

    void requireUsableIdp(String name, Assurance asked) {
        Party idp = parties.get()
                .findNamed(name)
                .filter(party -> party.kind() == PartyKind.IDP && party.policy().reaches(asked))
                .orElseThrow(() -> new Refusal(ErrorCode.IDP_UNAVAILABLE, "an enabled IdP at this level", name));
        if (!isCurrent(idp)) {
            throw expired(idp);
        }
    }

    /** The parties that the citizen may choose between. */
    List<Party> to(Country country, Requirements asked, Sources sources) {
        return sources.fitFor(asked, to(country, asked.assurance()));
    }

    /** The parties that reach the level. For another country this is its node, which offers its own IdPs. */
    List<Party> to(Country country, Assurance asked) {
        List<Party> there = respondersIn(country).toList();
        if (there.isEmpty()) {
            throw country.equals(home)
                    ? new Refusal(ErrorCode.IDP_UNAVAILABLE, "an enabled national IdP", null)
                    : new Refusal(
                            ErrorCode.COUNTRY_UNKNOWN,
                            "one of " + countries(Assurance.atLeast(Level.MINIMAL)),
                            country);
        }
        List<Party> able = ableTo(asked, there);
        return country.equals(home) ? able : able.subList(0, 1);
    }

    /**
     * The first able one among those that the request's IDPList names. Empty if it has no such list.
     *
     * @param country absent if the party may be in any
     */
    private Optional<List<Party>> toNamedIdp(LoginRequest request, Optional<Country> country, Sources sources) {
        List<String> entityIds = request.demands().idps();
        if (entityIds.isEmpty()) {
            return Optional.empty();
        }
        List<Party> named = entityIds.stream()
                .flatMap(id -> parties.get().findResponder(id).stream())
                .filter(party -> country.map(party.country()::equals).orElse(true))
                .toList();
        if (named.isEmpty()) {
            throw new Refusal(
                    ErrorCode.IDP_UNKNOWN,
                    "an IDPList with an enabled IdP or peer"
                            + country.map(code -> " of " + code).orElse(""),
                    entityIds);
        }
        Requirements asked = request.requirements();
        return Optional.of(
                sources.fitFor(asked, ableTo(asked.assurance(), named)).subList(0, 1));
    }

    /** A peer may ask only for our own citizens, because a node does not relay between other countries. */
    List<Party> forPeer(LoginRequest request, Sources sources) {
        Country asked = requireNonNullElse(request.citizenCountry(), home);
        Refusal.unlessEqual(ErrorCode.COUNTRY_NOT_OURS, home.code(), asked.code());
        return toNamedIdp(request, Optional.of(home), sources)
                .orElseGet(() -> to(home, request.requirements(), sources));
    }

    private List<Party> ableTo(Assurance asked, List<Party> candidates) {
        List<Party> able = candidates.stream()
                .filter(party -> party.policy().reaches(asked))
                .toList();
        if (able.isEmpty()) {
            throw new Refusal(
                    ErrorCode.LEVEL_UNAVAILABLE,
                    "a level that " + candidates.get(0).country() + " can reach",
                    asked);
        }
        List<Party> current = able.stream().filter(this::isCurrent).toList();
        if (current.isEmpty()) {
            throw expired(able.get(0));
        }
        return current;
    }

    private boolean isCurrent(Party responder) {
        return responder.answersUntil().filter(clock.instant()::isAfter).isEmpty();
    }

    private static Refusal expired(Party responder) {
        return new Refusal(
                        ErrorCode.METADATA_EXPIRED,
                        "current metadata of " + responder.name(),
                        "some that was valid until " + responder.answersUntil().orElseThrow())
                .concerning(responder.name());
    }

    private Stream<Party> reaching(Assurance asked, Country country) {
        return respondersIn(country).filter(party -> party.policy().reaches(asked));
    }

    /** Only national IdPs speak for our country, and only peers for another. */
    private Stream<Party> respondersIn(Country country) {
        return parties.get().respondersIn(country).stream()
                .filter(party ->
                        (party.kind() == PartyKind.IDP) == party.country().equals(home));
    }
}
