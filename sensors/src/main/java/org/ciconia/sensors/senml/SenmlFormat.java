package org.ciconia.sensors.senml;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.identity.problem.InvalidInput;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.cbor.CBORMapper;

/** The two encodings of SenML that are read, with their media types and CoAP content formats. */
public enum SenmlFormat {
    JSON(Set.of("application/senml+json", "application/json"), Set.of(110, 50)),
    CBOR(Set.of("application/senml+cbor", "application/cbor"), Set.of(112, 60));

    private static final ObjectMapper JSON_READER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final ObjectMapper CBOR_READER = CBORMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final Map<String, String> CBOR_LABELS = Map.of(
            "bver", "-1", "bn", "-2", "bt", "-3", "bu", "-4", "bv", "-5", "n", "0", "u", "1", "v", "2", "t", "6");

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> mediaTypes;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<Integer> contentFormats;

    SenmlFormat(Set<String> mediaTypes, Set<Integer> contentFormats) {
        this.mediaTypes = mediaTypes;
        this.contentFormats = contentFormats;
    }

    public static Optional<SenmlFormat> ofMediaType(String type) {
        return Stream.of(values())
                .filter(format -> format.mediaTypes.contains(type))
                .findFirst();
    }

    public static Optional<SenmlFormat> ofContentFormat(int number) {
        return Stream.of(values())
                .filter(format -> format.contentFormats.contains(number))
                .findFirst();
    }

    JsonNode read(byte[] body) {
        try {
            return (this == JSON ? JSON_READER : CBOR_READER).readTree(body);
        } catch (JacksonException e) {
            throw new InvalidInput("The body is not well-formed " + this + ".", e);
        }
    }

    /** @param label as in JSON; CBOR has numbers in its place */
    JsonNode field(JsonNode record, String label) {
        return record.path(this == JSON ? label : requireNonNull(CBOR_LABELS.get(label)));
    }
}
