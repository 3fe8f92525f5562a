package org.ciconia.web.settings;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Vocabulary;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The attributes that the operator declares beside those of STORK and eIDAS. */
@ConfigurationProperties("ciconia")
public record AttributeSettings(@DefaultValue List<National> nationalAttributes) {
    public AttributeSettings {
        Set<String> taken = Vocabulary.STANDARD
                .all()
                .map(attribute -> attribute.key().toLowerCase(Locale.ROOT))
                .collect(Collectors.toCollection(HashSet::new));
        for (National one : nationalAttributes) {
            Settings.check(
                    taken.add(one.name().toLowerCase(Locale.ROOT)),
                    "ciconia.national-attributes: the name " + one.name() + " is taken");
            Settings.check(
                    taken.add(one.uri()) && Attribute.named(one.uri()).isEmpty(),
                    "ciconia.national-attributes: the uri " + one.uri() + " is taken");
        }
    }

    /** @param labels what consent pages call it, by language. The first stands in for any language that has none. */
    public record National(
            String name, String uri, @DefaultValue Map<String, String> labels) {
        public National {
            Settings.check(
                    Settings.required(name, "The name of a national attribute").matches("[a-z][a-zA-Z0-9]{0,62}"),
                    "The name of a national attribute must be letters and digits, like studentNumber, not '" + name
                            + "'");
            Settings.check(
                    Settings.required(uri, "The uri of " + name).matches("[a-zA-Z][a-zA-Z0-9+.-]*:[!-~]+"),
                    "The uri of " + name + " must be a URI, like https://example.org/attributes/" + name);
            Settings.check(
                    !labels.isEmpty() && labels.values().stream().noneMatch(String::isBlank),
                    "The national attribute " + name + " needs labels for consent pages, like {en: Student number}");
            Settings.check(
                    labels.keySet().stream().allMatch(code -> code.matches("[a-z]{2,3}")),
                    "The labels of " + name + " must stand under codes such as en. In YAML, quote \"no\"");
        }
    }

    public Vocabulary vocabulary() {
        return new Vocabulary(nationalAttributes.stream()
                .map(one -> Attribute.national(one.name(), one.uri()))
                .toList());
    }

    public String label(Attribute national, Locale language) {
        return nationalAttributes.stream()
                .filter(one -> one.name().equals(national.key()))
                .findFirst()
                .map(one -> one.labels()
                        .getOrDefault(
                                language.getLanguage(),
                                one.labels().values().iterator().next()))
                .orElse(national.key());
    }
}
