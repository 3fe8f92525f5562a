package org.ciconia.registry.cases;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;

/**
 * The references in what a citizen wrote or read out: in any case, split anywhere, and among other words.
 *
 * @param possible every run of words that spells a reference. Ordinary words can do so too.
 * @param meant those that were surely given as one, and so deserve an answer even if they are not on record
 */
public record References(List<String> possible, List<String> meant) {
    public static final int LONGEST_TEXT = 1000;
    private static final int LENGTH = 10;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

    /** Greek and Cyrillic keyboards have capitals that look like ours. */
    private static final String FOREIGN = "ΑΒΕΖΗΚΜΝΡΤΥΧАВСЕНКМРТХУ";

    private static final String LATIN = "ABEZHKMNPTYXABCEHKMPTXY";

    public static References in(String text) {
        InvalidInput.unless(
                text.length() <= LONGEST_TEXT, "Give at most " + LONGEST_TEXT + " characters around the reference.");
        String plain = latin(text);
        List<MatchResult> words = WORD.matcher(plain).results().toList();
        List<String> possible = new ArrayList<>();
        List<String> meant = new ArrayList<>();
        for (int first = 0; first < words.size(); first++) {
            StringBuilder letters = new StringBuilder();
            int next = first;
            while (next < words.size() && letters.length() < LENGTH) {
                letters.append(words.get(next++).group());
            }
            if (!letters.toString().matches("[0-9A-Z]{10}")) {
                continue;
            }
            String reference = letters.insert(LENGTH / 2, '-').toString();
            String written = plain.substring(
                    words.get(first).start(), words.get(next - 1).end());
            if (next - first == words.size() || isPrinted(written)) {
                meant.add(reference);
            } else if (Refusal.couldHaveMade(reference)) {
                possible.add(reference);
            }
        }
        return new References(
                Stream.concat(meant.stream(), possible.stream()).distinct().toList(),
                meant.stream().distinct().toList());
    }

    /** What to answer for if nothing is on record: the references that were meant, or else the first that mixes in digits. */
    public List<String> likeliest() {
        return meant.isEmpty()
                ? possible.stream()
                        .filter(References::mixesDigitsAndLetters)
                        .limit(1)
                        .toList()
                : meant;
    }

    /** Whether it stands as our pages print it, and is no hyphenated word or telephone number. */
    private static boolean isPrinted(String written) {
        String dashed = written.replaceAll("\\p{Pd}", "-");
        return dashed.matches(Refusal.REFERENCE_PATTERN)
                && dashed.matches(".*[A-Z].*")
                && (mixesDigitsAndLetters(dashed) || Refusal.couldHaveMade(dashed));
    }

    private static boolean mixesDigitsAndLetters(String reference) {
        return reference.matches(".*\\d.*") && reference.matches(".*[A-Z].*");
    }

    private static String latin(String text) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT);
        for (int i = 0; i < FOREIGN.length(); i++) {
            plain = plain.replace(FOREIGN.charAt(i), LATIN.charAt(i));
        }
        return plain;
    }
}
