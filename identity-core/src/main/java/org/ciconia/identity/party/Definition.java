package org.ciconia.identity.party;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;

/**
 * A party's settings as the operator wrote them. This form is stored, shown, compared and patched, so it keeps each spelling and
 * has no defaults. Logins and checks go by the typed form that each protocol makes of it. In a change, an empty list resets a setting.
 */
public record Definition(Map<Field, List<String>> values) {
    /** Stands for a secret wherever one would be shown. Sent back, it keeps the secret as it is. */
    public static final String HIDDEN = "(hidden)";

    private static final int LONGEST_TEXT = 8192;
    private static final int LONGEST_JWT = 32_768;
    private static final int MOST_ITEMS = 200;

    public Definition {
        Map<Field, List<String>> ordered = new EnumMap<>(Field.class);
        ordered.putAll(values);
        values = Collections.unmodifiableMap(ordered);
    }

    /** From JSON, YAML or a form. */
    public static Definition of(Map<String, ?> fields) {
        Map<Field, List<String>> values = new EnumMap<>(Field.class);
        fields.forEach((key, value) -> {
            Field field = Field.named(key);
            if (values.put(field, InvalidInput.about(field.option(), () -> texts(field, value))) != null) {
                throw new InvalidInput(field.option() + " is given twice");
            }
        });
        return new Definition(values);
    }

    private static List<String> texts(Field field, @Nullable Object value) {
        Collection<?> items = value instanceof Collection<?> list
                ? list
                : Stream.ofNullable(value).toList();
        if (items.size() > (field.type() == Field.Type.LIST ? MOST_ITEMS : 1)) {
            throw new InvalidInput("it takes "
                    + (field.type() == Field.Type.LIST ? "at most " + MOST_ITEMS + " values" : "one value"));
        }
        return items.stream()
                .map(item -> text(field, item))
                .filter(text -> !text.isEmpty())
                .map(field::normalise)
                .toList();
    }

    private static String text(Field field, @Nullable Object item) {
        if (item instanceof Map || item instanceof Collection) {
            throw new InvalidInput("it takes text" + (field.type() == Field.Type.LIST ? " or a list of texts" : "")
                    + ". " + field.help());
        }
        String text = Objects.toString(item, "").strip().replace("\r\n", "\n");
        int longest = field == Field.REGISTRATION_CERTIFICATE ? LONGEST_JWT : LONGEST_TEXT;
        if (field != Field.METADATA && text.length() > longest) {
            throw new InvalidInput("it takes at most " + longest + " characters");
        }
        return text;
    }

    /** Reads a complete definition. There an empty value is refused, because it would look strict and mean the opposite. */
    public static Definition whole(Map<String, ?> fields) {
        Definition definition = of(fields);
        InvalidInput.unless(
                !List.of().equals(definition.values.get(Field.ALLOWED_ATTRIBUTES)),
                "allowed-attributes is empty. Leave it out to allow all, or write eIdentifier to allow no other");
        InvalidInput.unless(
                !List.of().equals(definition.values.get(Field.SIGNER)),
                "signer is empty. Give a certificate, or leave it out");
        return definition;
    }

    /** Reads {@code ciconia.parties}, whose entries are enabled by default. Spring binds a list inside a map as a map by position. */
    public static List<Definition> declaredIn(List<Map<String, Object>> parties) {
        List<Definition> definitions = new ArrayList<>();
        for (Map<String, Object> party : parties) {
            Map<String, Object> fields = new LinkedHashMap<>(party);
            fields.replaceAll((key, value) ->
                    value instanceof Map<?, ?> items && items.containsKey("0") ? items.values() : value);
            definitions.add(InvalidInput.about(
                            "ciconia.parties[" + definitions.size() + "]",
                            () -> whole(SecretSettings.withFilesRead(fields, Path.of(""))))
                    .withDefault(Field.ENABLED, "true"));
        }
        return definitions;
    }

    /** What people may see of it. */
    public Definition withSecretsHidden() {
        return withSecrets((field, secret) -> HIDDEN);
    }

    public Definition withSecrets(BiFunction<Field, String, String> replacement) {
        Map<Field, List<String>> replaced = new HashMap<>(values);
        replaced.replaceAll((field, texts) -> field.isSecret()
                ? texts.stream().map(text -> replacement.apply(field, text)).toList()
                : texts);
        return new Definition(replaced);
    }

    @Override
    public String toString() {
        return "Definition of " + text(Field.NAME).orElse("a party");
    }

    /** The form that is stored and sent. */
    public Map<String, Object> toMap() {
        Map<String, Object> fields = new LinkedHashMap<>();
        values.forEach((field, texts) -> fields.put(
                field.key(),
                texts.isEmpty()
                        ? texts
                        : switch (field.type()) {
                            case TEXT -> texts.get(0);
                            case LIST -> texts;
                            case NUMBER -> Integer.valueOf(texts.get(0));
                            case FLAG -> Boolean.valueOf(texts.get(0));
                        }));
        return fields;
    }

    public Definition changedBy(Definition change) {
        Map<Field, List<String>> merged = new HashMap<>(values);
        merged.putAll(change.values);
        merged.values().removeIf(List::isEmpty);
        return new Definition(merged);
    }

    /** The change that turns the other into this one. */
    public Definition since(Definition other) {
        return new Definition(Stream.of(Field.values())
                .filter(field -> !list(field).equals(other.list(field)))
                .collect(Collectors.toMap(field -> field, this::list)));
    }

    public Definition with(Field field, List<String> texts) {
        return changedBy(new Definition(Map.of(field, texts)));
    }

    public Definition withDefault(Field field, String text) {
        return list(field).isEmpty() ? with(field, List.of(text)) : this;
    }

    public List<String> list(Field field) {
        return values.getOrDefault(field, List.of());
    }

    public Optional<String> text(Field field) {
        return list(field).stream().findFirst();
    }

    public boolean enabled() {
        return flag(Field.ENABLED);
    }

    /** Empty if the metadata is given as files or documents. */
    public List<String> urls() {
        return list(Field.METADATA).stream().filter(WebUrls::looksLikeOne).toList();
    }

    public boolean flag(Field field) {
        return list(field).contains("true");
    }

    public <T> List<T> each(Field field, Function<String, T> reader) {
        return InvalidInput.about(
                field.option(), () -> list(field).stream().map(reader).toList());
    }

    public <T> Optional<T> read(Field field, Function<String, T> reader) {
        return each(field, reader).stream().findFirst();
    }

    public <E extends Enum<E>> Optional<E> choice(Field field, Class<E> type) {
        return read(field, text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT)));
    }

    public String name() {
        String name = text(Field.NAME).orElseThrow(() -> new InvalidInput("name must be set"));
        if (!name.matches("[a-z0-9][a-z0-9-]{0,62}")) {
            throw new InvalidInput("name must be lower-case letters, digits and dashes, not '" + name + "'");
        }
        return name;
    }

    public Protocol protocol() {
        return text(Field.PROFILE).map(Protocol::ofProfile).orElse(Protocol.SAML);
    }

    public PartyKind kind() {
        return choice(Field.KIND, PartyKind.class)
                .orElseThrow(() -> new InvalidInput("kind must be set to idp, sp or peer"));
    }
}
