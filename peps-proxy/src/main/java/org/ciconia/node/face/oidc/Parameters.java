package org.ciconia.node.face.oidc;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** The parameters of an OAuth request. One without a value counts as left out, and a repeated one is refused when it is read. */
record Parameters(Map<String, List<String>> all) {

    static final int LONGEST = 4096;

    static Parameters of(Map<String, String[]> sent) {
        Map<String, List<String>> all = new TreeMap<>();
        sent.forEach((name, values) -> all.put(name, List.of(values)));
        return new Parameters(all);
    }

    boolean has(String name) {
        return all.getOrDefault(name, List.of()).stream().anyMatch(value -> !value.isEmpty());
    }

    Optional<String> find(String name) {
        return find(name, LONGEST);
    }

    Optional<String> find(String name, int longest) {
        List<String> values = all.getOrDefault(name, List.of());
        if (values.size() > 1) {
            throw new Refusal(ErrorCode.PARAMETER_REPEATED, "one " + name, values.size());
        }
        Optional<String> found = values.stream().findFirst().filter(value -> !value.isEmpty());
        if (found.orElse("").length() > longest) {
            throw new Refusal(ErrorCode.REQUEST_INVALID, "at most " + longest + " characters in " + name, "more");
        }
        return found;
    }

    String require(String name) {
        return find(name).orElseThrow(() -> new Refusal(ErrorCode.REQUEST_INVALID, "the parameter " + name, null));
    }

    List<String> words(String name) {
        return find(name).stream()
                .flatMap(text -> Stream.of(text.split(" ")))
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
    }

    String sha256() {
        return Crypto.sha256Hex(all.toString());
    }
}
