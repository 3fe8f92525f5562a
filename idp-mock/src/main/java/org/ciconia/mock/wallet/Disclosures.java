package org.ciconia.mock.wallet;

import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jose.util.JSONArrayUtils;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;

/** A credential's claims as RFC 9901 conceals them. Every member and every array element has a disclosure of its own. */
final class Disclosures {
    private final List<Disclosure> all = new ArrayList<>();
    private final List<String> digests;

    private record Disclosure(ClaimPath path, String text) {}

    Disclosures(Map<String, Object> claims) {
        this.digests = concealMembers(ClaimPath.ROOT, claims);
    }

    /** The value of the credential's {@code _sd}. */
    List<String> digests() {
        return digests;
    }

    /** Those that reveal these claims: each claim's own, those around it and those inside it. */
    List<String> revealing(Collection<ClaimPath> claims) {
        return all.stream()
                .filter(disclosure -> claims.stream().anyMatch(disclosure.path()::overlaps))
                .map(Disclosure::text)
                .toList();
    }

    boolean holds(ClaimPath claim) {
        return all.stream().anyMatch(disclosure -> claim.selects(disclosure.path()));
    }

    /** @param content a name and a value, or the value alone for an array's element */
    static String encode(Object... content) {
        Object salt = Base64URL.encode(Crypto.randomBytes(16)).toString();
        return Base64URL.encode(JSONArrayUtils.toJSONString(
                        Stream.concat(Stream.of(salt), Stream.of(content)).toList()))
                .toString();
    }

    /** The digests are sorted, so that their order tells nothing. */
    private List<String> concealMembers(ClaimPath parent, Map<?, ?> members) {
        return members.entrySet().stream()
                .map(member -> {
                    ClaimPath path = parent.member(member.getKey().toString());
                    return keep(path, encode(member.getKey(), conceal(path, member.getValue())));
                })
                .sorted()
                .toList();
    }

    private Object conceal(ClaimPath path, Object value) {
        if (value instanceof Map<?, ?> members) {
            return Map.of("_sd", concealMembers(path, members));
        }
        if (value instanceof List<?> elements) {
            return IntStream.range(0, elements.size())
                    .mapToObj(i -> Map.of("...", keep(path.element(i), encode(elements.get(i)))))
                    .toList();
        }
        return value;
    }

    private String keep(ClaimPath path, String text) {
        all.add(new Disclosure(path, text));
        return Jws.digest(text);
    }
}
