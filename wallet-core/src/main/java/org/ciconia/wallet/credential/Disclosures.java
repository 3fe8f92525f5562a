package org.ciconia.wallet.credential;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.authlete.sd.Disclosure;
import com.authlete.sd.SDObjectDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/** The claims that the citizen chose to show. Each counts only through its digest in what the issuer signed (RFC 9901, 7.1). */
public record Disclosures(List<Disclosure> all) {
    /** SD-JWT VC keeps these out of disclosures, because a wallet could then withhold them. */
    private static final List<String> ALWAYS_SHOWN =
            List.of("iss", "nbf", "exp", "cnf", "vct", "vct#integrity", "status");

    static Disclosures parse(List<String> encoded) {
        return new Disclosures(encoded.stream().map(Disclosures::parseOne).toList());
    }

    /** The PID's claims, with each disclosure in the place of its digest. */
    public Json appliedTo(Pid pid) {
        Map<String, Object> signed = pid.token().claims().members();
        requireEachReferencedOnce(signed, pid.hashAlgorithm());
        Map<String, Object> claims;
        try {
            claims = new SDObjectDecoder().decode(signed, all);
        } catch (IllegalArgumentException e) {
            // The library's words hold digests, by which a citizen could be recognised.
            throw invalid(
                    "disclosures that fit their places", "a name that is taken or reserved, or a misplaced digest");
        }
        for (String name : ALWAYS_SHOWN) {
            if (!Objects.equals(signed.get(name), claims.get(name))) {
                throw invalid(name + " in the issuer's JWT itself", "a selectively disclosable one");
            }
        }
        return new Json("the PID", claims);
    }

    @Override
    public String toString() {
        return all.size() + " disclosures";
    }

    private void requireEachReferencedOnce(Map<String, Object> signed, String algorithm) {
        Map<String, Disclosure> byDigest = new HashMap<>();
        for (Disclosure disclosure : all) {
            if (byDigest.put(disclosure.digest(algorithm), disclosure) != null) {
                throw invalid("each disclosure once", "a repeated one");
            }
        }
        Set<String> referenced = new HashSet<>();
        collectDigests(signed, 1, byDigest, referenced);
        if (!referenced.containsAll(byDigest.keySet())) {
            throw invalid("only disclosures whose digests the issuer signed", "an unreferenced one");
        }
    }

    /** It also bounds the depth, which disclosures inside disclosures could raise beyond that of any one part. */
    private static void collectDigests(
            @Nullable Object value, int depth, Map<String, Disclosure> byDigest, Set<String> referenced) {
        if (!(value instanceof Map || value instanceof List)) {
            return;
        }
        if (depth > Json.DEEPEST) {
            throw Json.tooDeep("the disclosed claims");
        }
        List<@Nullable Object> inner =
                new ArrayList<>(value instanceof Map<?, ?> object ? object.values() : (List<?>) value);
        for (String digest : digestsIn(value)) {
            if (!referenced.add(digest)) {
                throw invalid("each digest once", "a repeated one");
            }
            Optional.ofNullable(byDigest.get(digest)).ifPresent(disclosure -> inner.add(disclosure.getClaimValue()));
        }
        inner.forEach(member -> collectDigests(member, depth + 1, byDigest, referenced));
    }

    private static List<String> digestsIn(Object value) {
        Stream<?> found = value instanceof List<?> array
                ? array.stream().map(element -> element instanceof Map<?, ?> object ? object.get("...") : null)
                : ((Map<?, ?>) value).get("_sd") instanceof List<?> digests ? digests.stream() : Stream.empty();
        return found.filter(String.class::isInstance).map(String.class::cast).toList();
    }

    /** The library's parser is lenient and has no limits, so ours reads the text first. */
    private static Disclosure parseOne(String encoded) {
        Json.valueIn("a disclosure", new String(Json.bytesOf("a disclosure", encoded), UTF_8));
        try {
            return Disclosure.parse(encoded);
        } catch (IllegalArgumentException e) {
            throw invalid("a disclosure as an array of a salt, perhaps a name, and a value", "another form");
        }
    }

    private static Refusal invalid(String expected, String actual) {
        return new Refusal(ErrorCode.DISCLOSURE_INVALID, expected, actual);
    }
}
