package org.ciconia.oidc.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.fetch.ByteSource;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A JSON object whose members are read by type. A mistake is an {@link InvalidInput} that names the member. */
public record JsonDocument(ObjectNode root) {
    public static final int MOST_BYTES = 256 << 10;

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    public static JsonDocument parse(byte[] document) {
        InvalidInput.unless(document.length <= MOST_BYTES, "It is larger than 256 KiB");
        try {
            if (JSON.readTree(document) instanceof ObjectNode object) {
                return new JsonDocument(object);
            }
            throw new InvalidInput("It must be one JSON object");
        } catch (JacksonException e) {
            // The parser's own words may quote a secret.
            TokenStreamLocation at = e.getLocation();
            throw new InvalidInput((String.valueOf(e.getOriginalMessage()).startsWith("Duplicate")
                            ? "It has a member twice"
                            : "It is not valid JSON")
                    + (at == null ? "" : ", at line " + at.getLineNr() + ", column " + at.getColumnNr())
                    + (new String(document, UTF_8).strip().startsWith("<") ? ". It looks like XML or a web page" : ""));
        }
    }

    /** Reads no more than is needed to tell that it is too large. */
    public static byte[] bytesOf(ByteSource source) throws IOException {
        try (InputStream in = source.open()) {
            return in.readNBytes(MOST_BYTES + 1);
        }
    }

    public byte[] bytes() {
        return JSON.writeValueAsBytes(root);
    }

    public boolean has(String name) {
        return root.hasNonNull(name);
    }

    public Optional<String> text(String name) {
        InvalidInput.unless(!has(name) || root.path(name).isString(), name + " must be a text in quotes");
        return has(name) ? Optional.of(root.path(name).asString()) : Optional.empty();
    }

    public String required(String name) {
        return text(name).filter(text -> !text.isEmpty()).orElseThrow(() -> new InvalidInput(name + " is missing"));
    }

    public List<String> texts(String name) {
        JsonNode list = root.path(name);
        InvalidInput.unless(
                !has(name) || (list.isArray() && list.valueStream().allMatch(JsonNode::isString)),
                name + " must be a list of texts, in square brackets");
        return list.valueStream().map(JsonNode::asString).toList();
    }

    /** It may be in quotes, as is everything that comes from a YAML file. */
    public boolean flag(String name) {
        InvalidInput.unless(!has(name) || scalar(name).matches("true|false"), name + " must be true or false");
        return scalar(name).equals("true");
    }

    public Optional<Integer> seconds(String name) {
        InvalidInput.unless(
                !has(name) || scalar(name).matches("\\d{1,9}"), name + " must be a whole number of seconds");
        return has(name) ? Optional.of(Integer.valueOf(scalar(name))) : Optional.empty();
    }

    /** A member's values for a reader, whatever their type. */
    public List<String> shown(String name) {
        JsonNode member = root.path(name);
        return (member.isArray() ? member.valueStream() : Stream.of(member).filter(one -> has(name)))
                .map(one -> Refusal.oneLine(one.isString() ? one.asString() : one.toString()))
                .toList();
    }

    private String scalar(String name) {
        return has(name) && root.path(name).isValueNode() ? root.path(name).asString() : "";
    }

    @Override
    public String toString() {
        return "A JSON object with " + root.propertyNames();
    }
}
