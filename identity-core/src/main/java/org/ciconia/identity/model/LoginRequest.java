package org.ciconia.identity.model;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A request for a login, whichever profile carried it.
 *
 * @param citizenCountry absent until the requester or the citizen has named it
 */
public record LoginRequest(
        Service service,
        Requirements requirements,
        @Nullable Country citizenCountry,
        Demands demands) {
    public LoginRequest {
        // Logins that an earlier release stored have no demands.
        demands = requireNonNullElse(demands, Demands.NONE);
    }

    public LoginRequest(Service service, Requirements requirements, @Nullable Country citizenCountry) {
        this(service, requirements, citizenCountry, Demands.NONE);
    }

    public LoginRequest withServiceNames(Map<String, String> byLanguage) {
        return new LoginRequest(service.named(byLanguage), requirements, citizenCountry, demands);
    }

    public LoginRequest withDemands(Demands changed) {
        return new LoginRequest(service, requirements, citizenCountry, changed);
    }

    public LoginRequest withCitizenCountry(Country country) {
        return new LoginRequest(service, requirements, country, demands);
    }

    public LoginRequest withRequirements(Requirements changed) {
        return new LoginRequest(service, changed, citizenCountry, demands);
    }

    /** A node stores no identifier, so it keeps only a hash. The salt makes one person's hash differ from login to login. */
    public record NamedSubject(String salt, String hash) {
        public static NamedSubject of(String salt, String identifier) {
            return new NamedSubject(salt, Crypto.sha256Hex(salt.length() + ":" + salt + identifier));
        }
    }

    /**
     * The service a citizen is signing in to, as consent pages name it.
     *
     * @param names by language: the service that the citizen chose, where its provider has several
     * @param requesterId what eIDAS tells the citizen's country about who asks: the service provider's entityID
     */
    public record Service(
            String id,
            String name,
            Country country,
            Sector sector,
            @Nullable String requesterId,
            Map<String, String> names) {

        public Service {
            // Logins that an earlier release stored have no names.
            names = requireNonNullElse(names, Map.of());
        }

        public Service(String id, String name, Country country, Sector sector, @Nullable String requesterId) {
            this(id, name, country, sector, requesterId, Map.of());
        }

        public Service named(Map<String, String> byLanguage) {
            return new Service(id, name, country, sector, requesterId, byLanguage);
        }

        public Service(String id, String name, Country country) {
            this(id, name, country, Sector.PUBLIC, null);
        }
    }

    /** eIDAS's SPType. */
    public enum Sector {
        PUBLIC,
        PRIVATE;

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * What a requester demands of the way in which the citizen signs in.
     *
     * @param freshSince the citizen must sign in anew after this moment; absent if an older session will do
     * @param proxyCount through how many more proxies the request may pass; absent for any number
     * @param idps the entityIDs of those who may be asked; empty for anyone
     * @param subject whom the login must be about; absent for anyone
     */
    public record Demands(
            @Nullable Instant freshSince,
            @Nullable Integer proxyCount,
            List<String> idps,
            @Nullable NamedSubject subject) {
        public static final Demands NONE = new Demands(null, null, List.of(), null);

        /** The demands to pass on to the next party, with the ProxyCount reduced by one. */
        public Demands proxied() {
            if (proxyCount != null && proxyCount < 1) {
                throw new Refusal(
                        ErrorCode.PROXY_COUNT_EXCEEDED, "a request that may be passed on", "ProxyCount=\"0\"");
            }
            return new Demands(freshSince, proxyCount == null ? null : proxyCount - 1, idps, subject);
        }

        public Demands withFreshSince(Instant moment) {
            return new Demands(moment, proxyCount, idps, subject);
        }

        /** If the request named a person, nobody else will do. */
        public void requireSubject(String identifier) {
            if (subject != null && !subject.equals(NamedSubject.of(subject.salt(), identifier))) {
                throw new Refusal(ErrorCode.SUBJECT_WRONG, "the person whom the request's Subject names", "another");
            }
        }
    }

    /**
     * What a requester needs to know: how surely, and which attributes.
     *
     * @param ageLimits the ages that {@link Attribute#AGE_OVER} asks about
     */
    public record Requirements(
            Assurance assurance, List<Attribute> required, List<Attribute> optional, List<Integer> ageLimits) {
        public Requirements {
            required = required.stream().distinct().toList();
            ageLimits = ageLimits.stream().distinct().toList();
            optional = optional.stream()
                    .distinct()
                    .filter(Predicate.not(required::contains))
                    .toList();
        }

        public Requirements(Level level, List<Attribute> required, List<Attribute> optional) {
            this(Assurance.atLeast(level), required, optional, List.of());
        }

        public Level level() {
            return assurance.level();
        }

        public List<Attribute> all() {
            return Stream.concat(required.stream(), optional.stream()).toList();
        }

        public Requirements with(List<Attribute> otherRequired, List<Attribute> otherOptional) {
            return new Requirements(assurance, otherRequired, otherOptional, ageLimits);
        }

        public Requirements at(Assurance other) {
            return new Requirements(other, required, optional, ageLimits);
        }

        public Requirements keepingOptional(Predicate<Attribute> kept) {
            return with(required, optional.stream().filter(kept).toList());
        }

        public Requirements without(Attribute attribute) {
            Predicate<Attribute> kept = other -> !other.equals(attribute);
            return with(
                    required.stream().filter(kept).toList(),
                    optional.stream().filter(kept).toList());
        }

        public Requirements requiring(Attribute attribute) {
            return with(Stream.concat(Stream.of(attribute), required.stream()).toList(), optional);
        }

        /** The identifier of the kind of person that it is about. */
        public Attribute subject() {
            return isAboutLegalPerson() ? Attribute.LEGAL_IDENTIFIER : Attribute.IDENTIFIER;
        }

        public Requirements requiringSubject() {
            return requiring(subject());
        }

        /** The required attributes decide this. If there are none, the optional ones do. */
        public boolean isAboutLegalPerson() {
            List<Attribute> deciding = Stream.of(required, optional)
                    .map(some -> some.stream()
                            .filter(attribute -> !attribute.isNational())
                            .toList())
                    .filter(some -> !some.isEmpty())
                    .findFirst()
                    .orElse(List.of());
            return !deciding.isEmpty() && deciding.stream().allMatch(Attribute::isLegal);
        }

        /**
         * In the attributes that another party can be asked for. One that it cannot be asked for is left out if it is optional, and
         * refused by name if it is required.
         */
        public Requirements translated(Function<Attribute, Optional<Attribute>> askedAs, String responder) {
            return with(
                    required.stream()
                            .map(attribute -> askedAs.apply(attribute)
                                    .orElseThrow(() -> attribute.untranslatable(responder + " cannot be asked for")))
                            .toList(),
                    optional.stream()
                            .flatMap(attribute -> askedAs.apply(attribute).stream())
                            .toList());
        }
    }
}
