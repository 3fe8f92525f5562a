package org.ciconia.command;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A document or a server must not be able to steer the terminal, or forge a line of a report. */
public final class Terminal {
    private Terminal() {}

    public static String text(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(Terminal::text).collect(Collectors.joining(", "));
        }
        return value.isBoolean()
                ? (value.asBoolean() ? "yes" : "no")
                : value.asString("").replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}\\s]+", " ");
    }

    /** The findings in an answer of the admin API, each with its fix. */
    public static List<String> findings(JsonNode answer) {
        return answer.path("findings")
                .valueStream()
                .map(finding -> fill("{severity}: {message} ({code})\n  Fix: {fix}", finding))
                .toList();
    }

    /** Each {@code {name}} stands for that field. */
    public static String fill(String form, JsonNode fields) {
        return Pattern.compile("\\{([\\w/]+)}")
                .matcher(form)
                .replaceAll(name -> Matcher.quoteReplacement(text(fields.at("/" + name.group(1)))));
    }
}
