package org.ciconia.identity.mapping;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;

/** A party's own name for a level, written as {@code URI=LEVEL}: an authentication context, or an {@code acr}. */
public record LevelRule(String uri, Level level) {

    public static LevelRule parse(String text) {
        List<String> sides = Rules.sidesOf(text, "URI=LEVEL");
        return new LevelRule(sides.get(0), Level.parse(sides.get(1)));
    }

    /** The URI by which we know the level of this context. */
    public static String levelUri(List<LevelRule> rules, String context) {
        return rules.stream()
                .filter(rule -> rule.uri.equals(context))
                .map(rule -> rule.level.uri())
                .findFirst()
                .orElse(context);
    }

    /** The contexts that would satisfy the request, lowest first. They are the IdP's own URIs if it has any, else ours. */
    public static List<String> contextsFor(List<LevelRule> rules, Assurance asked) {
        List<String> theirs = rules.stream()
                .filter(rule -> asked.isWithin(rule.level, List.of()))
                .sorted(Comparator.comparing(LevelRule::level))
                .map(LevelRule::uri)
                .toList();
        if (!theirs.isEmpty()) {
            return Stream.concat(
                            theirs.stream(),
                            asked.exactly().stream()
                                    .filter(uri -> Level.ofUri(uri).isEmpty()))
                    .toList();
        }
        return asked.exactly().isEmpty()
                ? Stream.of(Level.values())
                        .filter(level -> level.meets(asked.level()))
                        .map(Level::uri)
                        .toList()
                : asked.exactly();
    }
}
