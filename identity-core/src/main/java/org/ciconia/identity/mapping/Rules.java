package org.ciconia.identity.mapping;

import java.util.Collections;
import java.util.List;
import org.ciconia.identity.problem.InvalidInput;

/** What the settings for attributes and for levels have in common. */
public final class Rules {
    private Rules() {}

    public static void refuseRepeated(List<String> names) {
        names.stream()
                .filter(name -> Collections.frequency(names, name) > 1)
                .findFirst()
                .ifPresent(name -> {
                    throw new InvalidInput(name + " is mapped twice");
                });
    }

    static List<String> sidesOf(String text, String form) {
        int at = text.lastIndexOf('=');
        if (at < 1) {
            throw new InvalidInput("'" + text + "' must be written as " + form);
        }
        return List.of(text.substring(0, at).strip(), text.substring(at + 1).strip());
    }
}
