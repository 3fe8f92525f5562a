package org.ciconia.wallet.credential;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * A JSON object that a wallet or an issuer sent. It is read strictly and within a limit on nesting, before any library sees it.
 * No refusal quotes a value.
 *
 * @param what names it in a refusal
 */
public record Json(String what, Map<String, Object> members) {
    static final int DEEPEST = 16;

    /** The last second of the year 9999. */
    private static final long LATEST = 253_402_300_799L;

    private static final JsonMapper STRICT = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(DEEPEST)
                            .build())
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_LONG_FOR_INTS)
            .build();

    public static Json parse(String what, String text) {
        return of(what, valueIn(what, text));
    }

    public static Json decode(String what, String base64url) {
        return parse(what, new String(bytesOf(what, base64url), UTF_8));
    }

    public static byte[] bytesOf(String what, String base64url) {
        try {
            return Base64.getUrlDecoder().decode(base64url);
        } catch (IllegalArgumentException e) {
            throw invalid(what + " in base64url", "other text");
        }
    }

    static @Nullable Object valueIn(String what, String text) {
        try {
            return STRICT.readValue(text, Object.class);
        } catch (JacksonException e) {
            // The parser's own words may quote personal data.
            throw String.valueOf(e.getOriginalMessage()).startsWith("Document nesting depth")
                    ? tooDeep(what)
                    : invalid(what + " as JSON with no member twice", "other text");
        }
    }

    static Refusal tooDeep(String what) {
        return new Refusal(ErrorCode.JSON_TOO_DEEP, what + " nested at most " + DEEPEST + " deep", "more levels");
    }

    public static Refusal invalid(String expected, @Nullable Object actual) {
        return new Refusal(ErrorCode.WALLET_ANSWER_INVALID, expected, actual);
    }

    public boolean has(String name) {
        return members.containsKey(name);
    }

    public Optional<String> text(String name) {
        return member(name, String.class, "a string");
    }

    public Optional<Long> integer(String name) {
        return member(name, Long.class, "a whole number");
    }

    public Optional<Json> object(String name) {
        return member(name, Map.class, "an object").map(value -> of(name + " in " + what, value));
    }

    /** Empty also if there is no such member. */
    public List<String> texts(String name) {
        List<?> list = member(name, List.class, "an array").orElse(List.of());
        if (!list.stream().allMatch(String.class::isInstance)) {
            throw invalid(name + " in " + what + " as an array of strings", "another type");
        }
        return list.stream().map(String.class::cast).toList();
    }

    public Optional<Instant> time(String name) {
        return member(name, Number.class, "a number of seconds").map(seconds -> {
            if (seconds.doubleValue() < 0 || seconds.doubleValue() > LATEST) {
                throw invalid(name + " in " + what + " as seconds since 1970", "a number out of range");
            }
            return Instant.ofEpochSecond(seconds.longValue());
        });
    }

    public Refusal lacks(String name) {
        return invalid(name + " in " + what, null);
    }

    @Override
    public String toString() {
        return what;
    }

    private <T> Optional<T> member(String name, Class<T> type, String described) {
        if (has(name) && !type.isInstance(members.get(name))) {
            throw invalid(name + " in " + what + " as " + described, "another type");
        }
        return Optional.ofNullable(members.get(name)).map(type::cast);
    }

    private static Json of(String what, @Nullable Object value) {
        if (!(value instanceof Map<?, ?> object)) {
            throw invalid(what + " as a JSON object", "another type");
        }
        Map<String, Object> members = new LinkedHashMap<>();
        object.forEach((name, member) -> members.put((String) name, member));
        return new Json(what, Collections.unmodifiableMap(members));
    }
}
