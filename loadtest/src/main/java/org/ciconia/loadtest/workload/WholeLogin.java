package org.ciconia.loadtest.workload;

import static java.util.stream.Collectors.toSet;

import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.table.Row;
import org.ciconia.common.table.Tables;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.select.Elements;

/** Ciconia's own login, for each citizen in turn. It counts only if the portal then shows that citizen. */
public final class WholeLogin implements Workload {
    private static final List<String> COLUMNS = List.of("country", "username", "password", "surname");

    /** An invented citizen: what they type, and what the portal must show of them. */
    public record Citizen(String country, Map<String, String> typed, Map<String, Set<String>> shown) {
        /** The same citizen, who takes this IdP where there is a choice. */
        public Citizen choosing(String idp) {
            Map<String, String> more = new HashMap<>(typed);
            more.put("idp", idp);
            return new Citizen(country, more, shown);
        }
    }

    private final URI start;
    private final List<Citizen> citizens;
    private final AtomicInteger turn = new AtomicInteger();

    public WholeLogin(URI start, List<Citizen> citizens) {
        this.start = start;
        this.citizens = citizens;
    }

    /**
     * Reads the mock IdP's own file format. A citizen below level substantial is left out, as the demo's first service
     * would refuse them. So are companies and representatives.
     *
     * @param countries empty for all in the file
     */
    public static List<Citizen> citizensIn(Path file, List<String> countries) {
        List<Citizen> citizens = Tables.read(file, COLUMNS).stream()
                .filter(row -> !row.optional("level", level -> level.matches("(?i)minimal|low|0?[12]|.*:.*"))
                        .orElse(false))
                .filter(WholeLogin::signsInAsOnePerson)
                .map(WholeLogin::citizen)
                .filter(citizen -> countries.isEmpty() || countries.contains(citizen.country()))
                .toList();
        for (String country : countries.isEmpty() ? List.of("") : countries) {
            if (citizens.stream().noneMatch(citizen -> citizen.country().startsWith(country))) {
                throw new CommandFailure(file + " has no citizen " + (country.isEmpty() ? "" : "from " + country + " ")
                        + "at level substantial or high.");
            }
        }
        return citizens;
    }

    private static boolean signsInAsOnePerson(Row row) {
        Predicate<String> has =
                column -> row.optional(column, Function.identity()).isPresent();
        return !has.test("actsFor") && (has.test("surname") || !has.test("LegalName"));
    }

    private static Citizen citizen(Row row) {
        String country =
                row.required("country", text -> text.toUpperCase(Locale.ROOT).replace("GR", "EL"));
        Function<String, Set<String>> scripts =
                text -> Stream.of(text.split("\\|")).map(String::strip).collect(toSet());
        Map<String, Set<String>> shown = new HashMap<>(Map.of("surname", row.required("surname", scripts)));
        row.optional("givenName", scripts).ifPresent(name -> shown.put("givenName", name));
        return new Citizen(
                country,
                Map.of(
                        "country",
                        country,
                        "username",
                        row.required("username", Function.identity()),
                        "password",
                        row.required("password", Function.identity())),
                shown);
    }

    @Override
    public Script next() {
        return script(start, citizens.get(Math.floorMod(turn.getAndIncrement(), citizens.size())));
    }

    static Script script(URI start, Citizen citizen) {
        return new FormLogin(new Call(start, null), citizen.typed(), page -> ending(page, citizen));
    }

    static Optional<Move> refusalOn(Document page) {
        return Optional.ofNullable(page.getElementsByAttribute("data-problem").first())
                .<Move>map(problem -> new Move.Fail("refused with " + problem.attr("data-problem")))
                .or(() -> Optional.ofNullable(
                                page.getElementsByAttribute("data-wallet-error").first())
                        .map(error -> new Move.Fail(
                                "the wallet's answer was refused with " + error.attr("data-wallet-error"))));
    }

    private static Optional<Move> ending(Document page, Citizen citizen) {
        return refusalOn(page)
                .or(() -> Optional.ofNullable(
                                page.getElementsByAttribute("data-signed-in").first())
                        .map(identity -> shows(identity, citizen)
                                ? new Move.Succeed()
                                : new Move.Fail("signed in as someone else")));
    }

    private static boolean shows(Element identity, Citizen citizen) {
        Function<String, Elements> values = name -> identity.getElementsByAttributeValue("data-attribute", name);
        return values.apply("eIdentifier").attr("data-value").startsWith(citizen.country() + "/")
                && citizen.shown().entrySet().stream()
                        .allMatch(fact -> Set.copyOf(values.apply(fact.getKey()).eachAttr("data-value"))
                                .equals(fact.getValue()));
    }
}
