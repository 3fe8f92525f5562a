package org.ciconia.saml.profile;

import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Form;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** What a plain service provider gets, and under which names: what its metadata requests, or else the list in its settings. */
public record ServiceAttributes(Mapping mapping, List<SpRole.Requested> requested) {
    private static final String BASIC = "urn:oasis:names:tc:SAML:2.0:attrname-format:basic";

    /** @param index the request's AttributeConsumingServiceIndex, if it has one */
    public static ServiceAttributes of(Mapping mapping, SpRole service, @Nullable String index) {
        return new ServiceAttributes(
                mapping,
                service.attributeSets().isEmpty()
                        ? mapping.rules().stream()
                                .map(rule -> unasked(rule.name()))
                                .toList()
                        : service.requested(index));
    }

    public Optional<Attribute> attributeNamed(String name) {
        return ruleFor(name).map(AttributeRule::attribute);
    }

    public Need need(Assurance assurance) {
        return RequestedAttributes.need(
                assurance, requested.stream().map(this::withAgesOfRule).toList(), this::attributeNamed);
    }

    /** Whether the value can be said under every name that the service has for it. */
    boolean carries(Attribute attribute, String value) {
        return attribute.form() == Form.AGE_ANSWER
                || namesOf(attribute).stream()
                        .allMatch(one -> ruleOf(one, attribute).write(value).isPresent());
    }

    void write(AssertionDraft draft, Attribute attribute, List<String> values) {
        for (SpRole.Requested one : namesOf(attribute)) {
            Xml element = draft.addAttribute(one.name())
                    .set(
                            "NameFormat",
                            requireNonNullElse(
                                    one.nameFormat(), one.name().contains(":") ? Profile.URI_NAME_FORMAT : BASIC))
                    .set("FriendlyName", requireNonNullElse(one.friendlyName(), attribute.key()));
            for (String value : values) {
                if (StorkValues.isStorksOwnName(attribute, one.name())
                        && mapping.ruleFor(one.name()).isEmpty()) {
                    StorkValues.carried(attribute, value)
                            .ifPresent(said -> StorkValues.write(element, attribute, said));
                } else {
                    ruleOf(one, attribute).write(value).ifPresent(said -> element.add(Ns.SAML, "AttributeValue", said));
                }
            }
        }
    }

    /** The identifier and a representative come unasked, under the name in the service's settings or else in eIDAS. */
    private List<SpRole.Requested> namesOf(Attribute attribute) {
        Set<String> seen = new HashSet<>();
        List<SpRole.Requested> asked = requested.stream()
                .filter(one -> attributeNamed(one.name()).equals(Optional.of(attribute)) && seen.add(one.name()))
                .toList();
        if (!asked.isEmpty()) {
            return asked;
        }
        return List.of(unasked(mapping.rules().stream()
                .filter(rule -> rule.attribute().equals(attribute))
                .map(AttributeRule::name)
                .findFirst()
                .or(attribute::eidasUri)
                .or(attribute::storkUri)
                .orElseThrow()));
    }

    private AttributeRule ruleOf(SpRole.Requested one, Attribute attribute) {
        return ruleFor(one.name()).orElseGet(() -> new AttributeRule(one.name(), attribute, null));
    }

    private Optional<AttributeRule> ruleFor(String name) {
        return mapping.ruleFor(name)
                .or(() -> mapping.vocabulary().named(name).map(attribute -> new AttributeRule(name, attribute, null)))
                .or(() -> Preset.wellKnown(name));
    }

    private SpRole.Requested withAgesOfRule(SpRole.Requested one) {
        List<String> ages = mapping.ruleFor(one.name()).map(AttributeRule::ages).orElse(List.of());
        return ages.isEmpty()
                ? one
                : new SpRole.Requested(one.name(), one.nameFormat(), one.friendlyName(), one.required(), ages);
    }

    private static SpRole.Requested unasked(String name) {
        return new SpRole.Requested(name, null, null, false, List.of());
    }
}
