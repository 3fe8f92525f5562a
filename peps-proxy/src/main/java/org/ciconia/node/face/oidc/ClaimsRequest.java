package org.ciconia.node.face.oidc;

import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.util.JSONObjectUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/** The parameter {@code claims}. It is read strictly, because a demand that was passed over could let a weaker login through. */
record ClaimsRequest(List<Entry> idToken, List<Entry> userinfo) {

    /** @param values the one value, or the list, that it asks for */
    record Entry(String name, boolean essential, List<String> values) {}

    static ClaimsRequest in(Parameters request) {
        try {
            Map<String, Object> json =
                    JSONObjectUtils.parse(request.find("claims").orElse("{}"));
            return new ClaimsRequest(entries(json.get("id_token")), entries(json.get("userinfo")));
        } catch (ParseException e) {
            throw malformed("a JSON object");
        }
    }

    Stream<Entry> all() {
        return Stream.concat(idToken.stream(), userinfo.stream());
    }

    Optional<Entry> withValues(String name) {
        List<Entry> found = all().filter(
                        entry -> entry.name().equals(name) && !entry.values().isEmpty())
                .distinct()
                .toList();
        if (found.size() > 1) {
            throw malformed("the same " + name + " under id_token and userinfo");
        }
        return found.stream().findFirst();
    }

    private static List<Entry> entries(@Nullable Object member) {
        List<Entry> entries = new ArrayList<>();
        objectOf(member, "objects as id_token and userinfo").forEach((name, wish) -> {
            Map<?, ?> options = objectOf(wish, "null or an object for each claim");
            Object essential = options.get("essential");
            if (essential != null && !(essential instanceof Boolean)) {
                throw malformed("true or false as essential");
            }
            Object values = options.get("values");
            if (values != null && !(values instanceof List)) {
                throw malformed("a list as values");
            }
            entries.add(new Entry(
                    name.toString(),
                    Boolean.TRUE.equals(essential),
                    Stream.concat(
                                    Stream.ofNullable(options.get("value")),
                                    values instanceof List<?> list ? list.stream() : Stream.empty())
                            .map(String::valueOf)
                            .toList()));
        });
        return entries;
    }

    private static Map<?, ?> objectOf(@Nullable Object json, String expected) {
        if (json instanceof Map<?, ?> object) {
            return object;
        }
        if (json != null) {
            throw malformed(expected);
        }
        return Map.of();
    }

    private static Refusal malformed(String expected) {
        return new Refusal(ErrorCode.REQUEST_INVALID, expected + " in the parameter claims", "something else");
    }
}
