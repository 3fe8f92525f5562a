package org.ciconia.net;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.ciconia.common.CommandFailure;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Reads campaign plans and link profiles from YAML. */
public final class YamlFiles {
    private static final int MOST_BYTES = 1 << 16;

    private static final YAMLMapper YAML = YAMLMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS, MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
            .enable(
                    DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                    DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES, DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private YamlFiles() {}

    /** Reads a file whose fields replace those of the defaults. */
    public static <T> T over(T defaults, Path file, Class<T> type) throws IOException {
        CommandFailure.unless(Files.size(file) <= MOST_BYTES, file + " is larger than 64 KiB.");
        try {
            tools.jackson.databind.node.ObjectNode fields = YAML.valueToTree(defaults);
            JsonNode given = YAML.readTree(file);
            CommandFailure.unless(
                    given.isObject(),
                    file + " must hold lines such as '"
                            + fields.propertyNames().iterator().next() + ": ...'.");
            given.forEachEntry((name, value) -> fields.set(name.toLowerCase(Locale.ROOT), value));
            return YAML.treeToValue(fields, type);
        } catch (UnrecognizedPropertyException e) {
            throw new CommandFailure(
                    file + ": '" + e.getPropertyName() + "' is none of " + e.getKnownPropertyIds() + ".", e);
        } catch (JacksonException e) {
            String field = e.getPath().stream()
                    .map(JacksonException.Reference::getPropertyName)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("."));
            throw new CommandFailure(
                    file + ": "
                            + (e.getCause() instanceof CommandFailure wrong
                                    ? wrong.getMessage()
                                    : (field + " " + complaint(e)).strip()),
                    e);
        }
    }

    private static String complaint(JacksonException e) {
        if (e instanceof tools.jackson.databind.exc.InvalidFormatException wrong) {
            Class<?> wanted = wrong.getTargetType();
            return "must be "
                    + (wanted.isEnum()
                            ? "one of "
                                    + Arrays.toString(wanted.getEnumConstants()).toLowerCase(Locale.ROOT)
                            : wanted == double.class ? "a number such as 2.5, with no unit" : "a whole number")
                    + ", not '" + wrong.getValue() + "'.";
        }
        return e.getOriginalMessage().replaceAll("`[^`]*`|\\s+", " ");
    }

    public static <T> T parse(String yaml, Class<T> type) {
        return YAML.readValue(yaml, type);
    }
}
