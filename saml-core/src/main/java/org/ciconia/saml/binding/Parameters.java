package org.ciconia.saml.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.saml.Limits;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.jspecify.annotations.Nullable;

/** The parameters of one HTTP request. A repeated one is refused: two readers could each pick a different copy. */
public record Parameters(Map<String, List<String>> values) {

    public Optional<String> single(String name) {
        List<String> found = all(name);
        if (found.size() > 1) {
            throw new Refusal(Problem.PARAMETER_REPEATED, "one " + name, found.size());
        }
        return found.stream().findFirst();
    }

    public List<String> all(String name) {
        return values.getOrDefault(name, List.of());
    }

    /** The one SAML message, under whichever of the two names it came. */
    Map.Entry<String, String> message() {
        List<Map.Entry<String, String>> found = Stream.of(Binding.REQUEST, Binding.RESPONSE)
                .flatMap(name -> single(name).map(value -> Map.entry(name, value)).stream())
                .toList();
        if (found.size() != 1) {
            Problem problem = found.isEmpty() ? Problem.MESSAGE_MISSING : Problem.PARAMETER_REPEATED;
            throw new Refusal(problem, "one SAMLRequest or SAMLResponse", found.size());
        }
        return found.get(0);
    }

    static @Nullable String bounded(@Nullable String relayState, Limits limits) {
        int size = relayState == null ? 0 : relayState.getBytes(UTF_8).length;
        if (size > limits.relayStateBytes()) {
            throw new Refusal(Problem.RELAY_STATE_TOO_LONG, "at most " + limits.relayStateBytes() + " bytes", size);
        }
        return relayState;
    }

    static byte[] base64(String name, String text) {
        try {
            return Base64.getDecoder()
                    .decode(text.replace("\r", "")
                            .replace("\n", "")
                            .replace(" ", "")
                            .replace("\t", ""));
        } catch (IllegalArgumentException e) {
            throw new Refusal(Problem.ENCODING_INVALID, "base64 in " + name, "other characters");
        }
    }
}
