package org.ciconia.wallet.credential;

import java.util.List;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * An SD-JWT as a wallet presents it (RFC 9901): {@code issuer's JWT~disclosure~…~key binding JWT}.
 *
 * @param bound everything up to and including the last tilde, which the key binding covers
 * @param binding absent if the wallet sent none
 */
public record Presentation(
        Pid pid,
        Disclosures disclosures,
        String bound,
        @Nullable Jws binding) {
    private static final int MOST_DISCLOSURES = 256;

    /** Applies the limits to every part, and verifies nothing. */
    public static Presentation parse(String text, int mostBytes) {
        if (text.length() > mostBytes) {
            throw new Refusal(
                    ErrorCode.MESSAGE_TOO_LARGE, "a presentation of at most " + mostBytes + " bytes", text.length());
        }
        long count = text.chars().filter(letter -> letter == '~').count() - 1;
        if (count < 0) {
            throw Json.invalid("an SD-JWT, whose parts are joined by ~", "other text");
        }
        if (count > MOST_DISCLOSURES) {
            throw new Refusal(ErrorCode.MESSAGE_TOO_LARGE, "at most " + MOST_DISCLOSURES + " disclosures", count);
        }
        List<String> parts = List.of(text.split("~", -1));
        String last = parts.get(parts.size() - 1);
        return new Presentation(
                new Pid(Jws.parse("the PID", parts.get(0))),
                Disclosures.parse(parts.subList(1, parts.size() - 1)),
                text.substring(0, text.length() - last.length()),
                last.isEmpty() ? null : Jws.parse("the key binding", last));
    }

    /** Without it, anyone who has once been shown the PID could present it. */
    public KeyBinding requireKeyBinding() {
        if (binding == null) {
            throw new Refusal(ErrorCode.KEY_BINDING_MISSING, "a key binding JWT after the last ~", null);
        }
        return new KeyBinding(binding);
    }

    @Override
    public String toString() {
        return "Presentation";
    }
}
