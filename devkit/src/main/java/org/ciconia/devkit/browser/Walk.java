package org.ciconia.devkit.browser;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.WebUrls;
import org.jsoup.nodes.Element;

/** Walks one login from the portal's front page, taking the way forward on every page. */
public final class Walk {
    private static final int MOST_HOPS = 30;

    private final Browser browser;
    private final LoginChoices choices;
    private final IntFunction<Family> familyOfHop;
    private final List<Hop> hops = new ArrayList<>();

    public Walk(Browser browser, LoginChoices choices, IntFunction<Family> familyOfHop) {
        this.browser = browser;
        this.choices = choices;
        this.familyOfHop = familyOfHop;
    }

    public Outcome from(String portalUrl) {
        return from(portalUrl, this::serviceOn);
    }

    public Outcome toService(String portalUrl, String id) {
        return from(portalUrl, home -> serviceNamed(id, home));
    }

    private Outcome from(String portalUrl, Function<Arrival, Visit> service) {
        try {
            return finish(service.apply(open(Visit.get(portalUrl + "/"))));
        } catch (CommandFailure failure) {
            return Outcome.failure("walk-failed", String.valueOf(failure.getMessage()), null, hops);
        }
    }

    /** Goes on from the middle of a login to its end. */
    public Outcome finish(Visit first) {
        Visit visit = first;
        while (true) {
            Arrival arrival = open(visit);
            Optional<Outcome> outcome = Outcome.shownBy(arrival, hops);
            if (outcome.isPresent()) {
                return outcome.get();
            }
            visit = onwardFrom(arrival);
        }
    }

    /** Goes on to the first page that has this element. */
    public Arrival until(String selector, Visit first) {
        Arrival arrival = open(first);
        while (arrival.page().selectFirst(selector) == null) {
            Optional<Outcome> ended = Outcome.shownBy(arrival, hops);
            if (ended.isPresent()) {
                throw new CommandFailure(arrival.hop().url() + " says: "
                        + ended.get().message() + " (" + ended.get().problem() + ")");
            }
            arrival = open(onwardFrom(arrival));
        }
        return arrival;
    }

    public Arrival open(Visit visit) {
        if (hops.size() == MOST_HOPS) {
            throw new CommandFailure("the login had not ended after " + MOST_HOPS + " requests");
        }
        Arrival arrival = browser.open(visit, familyOfHop.apply(hops.size()));
        hops.add(arrival.hop());
        return arrival;
    }

    public Visit onwardFrom(Arrival arrival) {
        Element complaint = arrival.page().selectFirst("[role=alert]");
        if (complaint != null) {
            throw new CommandFailure(arrival.hop().url() + " says: " + complaint.text());
        }
        Element wallet = arrival.page().selectFirst("a[data-wallet]");
        if (wallet != null) {
            return toWallet(wallet.attr("href"));
        }
        Visit next = arrival.next()
                .orElseThrow(() -> new CommandFailure(
                        arrival.hop().url() + " answered " + arrival.hop().status() + " with no way on"));
        if (arrival.page().selectFirst("input[type=radio][name=country]") != null) {
            return next.with("country", choices.country().code());
        }
        String idp = choices.idp();
        if (idp != null && next.field("idp").isPresent()) {
            return next.with("idp", idp);
        }
        String user = choices.user();
        if (user != null && arrival.page().selectFirst("[data-test-wallet]") != null) {
            return next.with("username", user);
        }
        return next.field("password").isPresent() ? withCredentials(next, arrival) : next;
    }

    private static Visit toWallet(String link) {
        if (WebUrls.parse(link).isEmpty()) {
            throw new CommandFailure("the link to " + link.split("\\?", 2)[0]
                    + " needs a wallet app. Only a wallet on the web can be walked");
        }
        return Visit.get(link);
    }

    /** Picks the first service. If a level was chosen, it picks the least demanding service that needs that level. */
    private Visit serviceOn(Arrival home) {
        Level chosen = choices.level();
        Stream<Element> links = home.page().select("a[data-level]").stream();
        if (chosen != null) {
            links = links.filter(link -> levelOf(link).meets(chosen)).sorted(Comparator.comparing(Walk::levelOf));
        }
        return links.findFirst()
                .map(link -> Visit.get(link.absUrl("href")))
                .orElseThrow(() -> new CommandFailure(
                        home.hop().url() + " answered " + home.hop().status() + " and lists no service at that level"));
    }

    private static Visit serviceNamed(String id, Arrival home) {
        Map<String, String> links = new LinkedHashMap<>();
        for (Element link : home.page().select("a[data-level]")) {
            links.put(link.attr("href").replaceAll("^.*/services/|/$", ""), link.absUrl("href"));
        }
        return Optional.ofNullable(links.get(id))
                .map(Visit::get)
                .orElseThrow(() -> new CommandFailure(
                        home.hop().url() + " lists the services " + links.keySet() + ", not '" + id + "'"));
    }

    private Visit withCredentials(Visit form, Arrival arrival) {
        String user = requireNonNullElse(choices.user(), form.field("username").orElse(""));
        String password = Optional.ofNullable(choices.password())
                .or(() -> arrival.page().select("[data-username]").stream()
                        .filter(row -> row.attr("data-username").equalsIgnoreCase(user))
                        .map(row -> row.attr("data-password"))
                        .findFirst())
                .orElseThrow(() -> new CommandFailure("the IdP lists "
                        + arrival.page().select("[data-username]").eachAttr("data-username")
                        + (user.isEmpty() ? ", none at that level" : ", not '" + user + "'")
                        + ". Give --user and --password for anyone else"));
        return form.with("username", user).with("password", password);
    }

    private static Level levelOf(Element link) {
        return Level.parse(link.attr("data-level"));
    }
}
