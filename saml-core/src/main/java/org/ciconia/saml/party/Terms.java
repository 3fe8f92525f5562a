package org.ciconia.saml.party;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.crypto.SignatureAlgorithm;
import org.ciconia.saml.crypto.Suite;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.IdpRole;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.metadata.WebUrls;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.DisplayNames;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.Vocabulary;
import org.ciconia.saml.profile.AttributeRule;
import org.ciconia.saml.profile.Mapping;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.profile.Preset;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.profile.RequestShape;
import org.ciconia.saml.profile.StorkProfile;
import org.jspecify.annotations.Nullable;

/** A definition, read into the terms that logins go by. Whatever it leaves out has its default here. */
public record Terms(PartyKind kind, Profile profile, Policy policy) {

    /** For a server that declares no national attributes. */
    public static Terms of(Definition definition) {
        return of(definition, Vocabulary.STANDARD);
    }

    public static Terms of(Definition definition, Vocabulary vocabulary) {
        PartyKind kind = definition.kind();
        for (Field field : Field.values()) {
            if (!field.appliesTo(kind) && !definition.list(field).isEmpty()) {
                throw new IllegalArgumentException(field.option() + " has no meaning for the kind " + kind.key());
            }
        }
        Profile named = Profile.named(
                definition.text(Field.PROFILE).orElse(kind == PartyKind.PEER ? "eidas" : "saml"), vocabulary);
        Optional<Preset> preset = definition.choice(Field.PRESET, Preset.class);
        Profile profile = named instanceof PlainProfile
                ? new PlainProfile(mapping(definition, preset, vocabulary), shape(definition, preset))
                : named;
        Policy policy = policy(definition, profile.suite(), vocabulary);
        if (kind == PartyKind.SP) {
            requireConsistent(definition, profile, policy);
        }
        return new Terms(kind, profile, policy);
    }

    /** @param namespace absent for a party that has never been registered */
    public Party party(Definition definition, List<Entity> entities, @Nullable String namespace) {
        Optional<IdpRole> idp = entities.stream()
                .filter(entity -> kind != PartyKind.SP)
                .flatMap(entity -> Stream.ofNullable(entity.idp()))
                .findFirst();
        Optional<SpRole> sp = entities.stream()
                .filter(entity -> kind != PartyKind.IDP)
                .flatMap(entity -> Stream.ofNullable(entity.sp()))
                .findFirst();
        String entityId =
                idp.map(IdpRole::entityId).or(() -> sp.map(SpRole::entityId)).orElseThrow();
        Country country = definition
                .read(Field.COUNTRY, Terms::country)
                .orElseThrow(() -> new IllegalArgumentException("country must be set"));
        return new Party(
                definition.name(),
                kind,
                definition.text(Field.DISPLAY_NAME).map(DisplayNames::plain).orElse(definition.name()),
                country,
                profile,
                policy,
                Objects.requireNonNullElse(namespace, entityId),
                definition.read(Field.HOME_URL, WebUrls::require).orElse(null),
                idp.orElse(null),
                sp.orElse(null));
    }

    private static Country country(String code) {
        if (!code.matches("[A-Za-z]{2}")) {
            throw new IllegalArgumentException("'" + code + "' is not a two-letter code"
                    + (code.equals("false") ? ". In YAML, quote \"NO\"" : ""));
        }
        return Country.of(code);
    }

    private static void requireConsistent(Definition service, Profile profile, Policy policy) {
        for (Field field : List.of(Field.PRESET, Field.ATTRIBUTES, Field.ALLOW_CBC)) {
            if (!(profile instanceof PlainProfile) && !service.list(field).isEmpty()) {
                throw new IllegalArgumentException(
                        field.option() + " has no meaning for the profile " + profile.name());
            }
        }
        if (profile instanceof StorkProfile && policy.service().representatives()) {
            throw new IllegalArgumentException("the profile stork has no representatives");
        }
        if (!policy.highestLevel().meets(policy.service().leastLevel())) {
            throw new IllegalArgumentException("least-level is above level, so it could get no login");
        }
    }

    private static Policy policy(Definition definition, Suite suite, Vocabulary vocabulary) {
        List<SignatureAlgorithm> algorithms = definition.each(Field.ALGORITHMS, SignatureAlgorithm::parse);
        return new Policy(
                definition
                        .read(Field.LEVEL, Level::parse)
                        .orElse(definition.kind() == PartyKind.SP ? Level.HIGH : Level.LOW),
                definition.list(Field.NON_NOTIFIED),
                algorithms.isEmpty() ? suite.signatures() : algorithms,
                definition.read(Field.LEAST_RSA_BITS, Integer::valueOf).orElse(suite.leastRsaBits()),
                definition.flag(Field.ALLOW_UNENCRYPTED),
                definition.flag(Field.ALLOW_UNSIGNED),
                definition.choice(Field.SIGNS, Policy.Signs.class).orElse(Policy.Signs.RESPONSE),
                Stream.of(Allowance.values())
                        .filter(allowance -> definition.flag(allowance.field()))
                        .collect(Collectors.toUnmodifiableSet()),
                definition.kind() == PartyKind.SP ? ServiceTerms.of(definition, vocabulary) : ServiceTerms.DEFAULT);
    }

    private static Mapping mapping(Definition definition, Optional<Preset> preset, Vocabulary vocabulary) {
        boolean service = definition.kind() == PartyKind.SP;
        Mapping own = new Mapping(
                definition.each(Field.CONTEXTS, Mapping.Context::parse),
                definition.each(
                        Field.ATTRIBUTES,
                        text -> service
                                ? AttributeRule.parse(text, vocabulary)
                                : AttributeRule.parse(text, vocabulary).forIdp()),
                definition.text(Field.SUBJECT).orElse(null),
                vocabulary);
        return preset.map(chosen -> own.over(service ? chosen.forService() : chosen.mapping()))
                .orElse(own);
    }

    private static RequestShape shape(Definition definition, Optional<Preset> preset) {
        RequestShape base = preset.map(Preset::shape).orElse(RequestShape.DEFAULT);
        return new RequestShape(
                definition.choice(Field.BINDING, Binding.class).orElse(base.binding()),
                definition
                        .choice(Field.NAME_ID_FORMAT, RequestShape.NameIdFormat.class)
                        .orElse(base.nameIdFormat()),
                definition
                        .choice(Field.REQUEST_CONTEXT, RequestShape.Comparison.class)
                        .orElse(base.comparison()),
                definition.read(Field.ATTRIBUTE_INDEX, Integer::valueOf).orElse(base.attributeIndex()),
                definition.read(Field.FORCE_AUTHN, Boolean::valueOf).orElse(base.forceAuthn()));
    }
}
