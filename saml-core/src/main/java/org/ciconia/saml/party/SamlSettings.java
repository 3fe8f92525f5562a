package org.ciconia.saml.party;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.mapping.AttributeRule;
import org.ciconia.identity.mapping.LevelRule;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.CommonSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.party.SamlParty.SamlPolicy;
import org.ciconia.saml.profile.Mapping;
import org.ciconia.saml.profile.NameIds;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.profile.PlainProfile.RequestShape;
import org.ciconia.saml.profile.Preset;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.profile.StorkProfile;
import org.jspecify.annotations.Nullable;

/**
 * A SAML party's settings, parsed and typed. Whatever the definition leaves out gets its default here.
 *
 * @param policy the settings that every protocol has
 */
public record SamlSettings(
        PartyKind kind, Profile profile, Policy policy, SamlPolicy samlPolicy, MetadataSource source) {

    /** For a server that declares no national attributes. */
    public static SamlSettings of(Definition definition) {
        return of(definition, Vocabulary.STANDARD);
    }

    public static SamlSettings of(Definition definition, Vocabulary vocabulary) {
        PartyKind kind = definition.kind();

        CommonSettings common = new CommonSettings(definition);
        common.requireOnlyThoseThatApply();
        Profile named = Profile.named(
                definition.text(Field.PROFILE).orElse(kind == PartyKind.PEER ? "eidas" : "saml"), vocabulary);
        Optional<Preset> preset = definition.choice(Field.PRESET, Preset.class);
        Profile profile = named instanceof PlainProfile
                ? new PlainProfile(mapping(definition, preset, vocabulary), shape(definition, preset))
                : named;
        Policy policy = common.policy(vocabulary);
        if (kind == PartyKind.SP) {
            requireConsistent(definition, profile, policy);
        }
        return new SamlSettings(
                kind, profile, policy, samlPolicy(definition, profile.suite()), MetadataSource.of(definition));
    }

    /** @param namespace absent for a party that has never been registered */
    public SamlParty party(Definition definition, List<Entity> entities, @Nullable String namespace) {
        IdpRole idp = kind == PartyKind.SP ? null : first(entities, Entity::idp);
        SpRole sp = kind == PartyKind.IDP ? null : first(entities, Entity::sp);
        String entityId = idp == null ? requireNonNull(sp).entityId() : idp.entityId();
        CommonSettings common = new CommonSettings(definition);
        return new SamlParty(
                definition.name(),
                kind,
                common.displayName(definition.name()),
                common.country(),
                profile,
                policy,
                samlPolicy,
                Objects.requireNonNullElse(namespace, entityId),
                common.homeUrl().orElse(null),
                idp,
                sp);
    }

    private static <R> @Nullable R first(List<Entity> entities, Function<Entity, @Nullable R> role) {
        return entities.stream().map(role).filter(Objects::nonNull).findFirst().orElse(null);
    }

    private static void requireConsistent(Definition service, Profile profile, Policy policy) {
        for (Field field : List.of(Field.PRESET, Field.ATTRIBUTES, Field.ALLOW_CBC)) {
            if (!(profile instanceof PlainProfile) && !service.list(field).isEmpty()) {
                throw new InvalidInput(field.option() + " has no meaning for the profile " + profile.name());
            }
        }
        if (profile instanceof StorkProfile && policy.release().representatives()) {
            throw new InvalidInput("the profile stork has no representatives");
        }
    }

    private static Mapping mapping(Definition definition, Optional<Preset> preset, Vocabulary vocabulary) {
        boolean service = definition.kind() == PartyKind.SP;
        Mapping own = new Mapping(
                definition.each(Field.CONTEXTS, LevelRule::parse),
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

    private static SamlPolicy samlPolicy(Definition definition, CipherSuite suite) {
        List<SignatureAlgorithm> algorithms = definition.each(Field.ALGORITHMS, SignatureAlgorithm::parse);
        return new SamlPolicy(
                algorithms.isEmpty() ? suite.signatures() : algorithms,
                definition.read(Field.LEAST_RSA_BITS, Integer::valueOf).orElse(suite.leastRsaBits()),
                definition.flag(Field.ALLOW_UNENCRYPTED),
                definition.flag(Field.ALLOW_UNSIGNED),
                definition.choice(Field.SIGNS, SamlPolicy.Signs.class).orElse(SamlPolicy.Signs.RESPONSE),
                definition.flag(Field.ALLOW_CBC),
                definition.flag(Field.ALLOW_PKCS1_CERTIFICATES),
                definition.flag(Field.ALLOW_UNSIGNED_METADATA),
                definition.kind() == PartyKind.SP
                        ? definition
                                .read(Field.NAME_ID_FORMAT, SamlSettings::nameIdFormat)
                                .orElse(null)
                        : null);
    }

    private static String nameIdFormat(String name) {
        return RequestShape.NameIdFormat.valueOf(name.toUpperCase(Locale.ROOT))
                .uri()
                .filter(NameIds.FORMATS::contains)
                .orElseThrow(() -> new InvalidInput("a service provider can get persistent, transient or unspecified"));
    }
}
