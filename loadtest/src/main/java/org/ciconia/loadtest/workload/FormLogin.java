package org.ciconia.loadtest.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/** A login as a browser without JavaScript walks it: follow redirects, send each form by its first button. */
final class FormLogin implements Script {
    private static final Pattern PLAIN_URL = Pattern.compile("https?://[\\w.:-]++(/[\\w-]++)++(\\?[\\w%&=.+-]*+)?");

    private final URI start;
    private final Map<String, String> fields;
    private final Function<Document, Optional<Move>> ending;
    private final Set<String> filled = new HashSet<>();

    /**
     * @param fields what to put in a field of that name, on whichever page it appears
     * @param ending how a page ends the login, if it does
     */
    FormLogin(URI start, Map<String, String> fields, Function<Document, Optional<Move>> ending) {
        this.start = start;
        this.fields = fields;
        this.ending = ending;
    }

    @Override
    public Call first() {
        return new Call(start, null);
    }

    @Override
    public Move after(Call call, Answer answer) {
        String location = answer.location();
        if (location != null && answer.status() / 100 == 3) {
            boolean repeats = answer.status() == 307 || answer.status() == 308;
            return new Move.Go(new Call(resolve(call.url(), location), repeats ? call.form() : null));
        }
        Document page = Jsoup.parse(answer.body(), call.url().toString());
        Optional<Move> end = ending.apply(page).filter(move -> answer.status() == 200 || move instanceof Move.Fail);
        if (end.isPresent() || answer.status() != 200) {
            return end.orElse(new Move.Fail("HTTP " + answer.status()));
        }
        return formOn(page)
                .map(form -> submit(form, call.url()))
                .orElse(new Move.Fail("a page with neither a form nor the proof of success"));
    }

    /** A form that carries a message or asks for our fields comes before, say, a language switch. */
    private Optional<FormElement> formOn(Document page) {
        return page.forms().stream()
                .filter(form -> form.elements().stream()
                        .map(field -> field.attr("name"))
                        .anyMatch(name -> fields.containsKey(name) || name.startsWith("SAMLRe")))
                .findFirst()
                .or(() -> page.forms().stream().filter(FormLogin::isPost).findFirst());
    }

    private Move submit(FormElement form, URI here) {
        List<Map.Entry<String, String>> values = new ArrayList<>();
        List<String> asked = form.elements().stream()
                .filter(field -> !field.attr("type").equalsIgnoreCase("hidden"))
                .map(field -> field.attr("name"))
                .filter(fields::containsKey)
                .distinct()
                .toList();
        // Sending a wrong password again and again would lock the account.
        if (!asked.isEmpty() && !filled.addAll(asked)) {
            return new Move.Fail("the form with " + String.join(" and ", asked) + " came back");
        }
        Element button = form.selectFirst("button:not([type=button]):not([type=reset]), input[type=submit]");
        // Only the button that is pressed sends its value.
        form.select("input[type=submit], button").attr("disabled", "");
        form.formData().stream()
                .filter(pair -> !asked.contains(pair.key()))
                .forEach(pair -> values.add(Map.entry(pair.key(), pair.value())));
        asked.forEach(name -> values.add(Map.entry(name, requireNonNull(fields.get(name)))));
        if (button != null && button.hasAttr("name") && !asked.contains(button.attr("name"))) {
            values.add(Map.entry(button.attr("name"), button.attr("value")));
        }
        URI action = resolve(here, form.attr("action"));
        return new Move.Go(
                isPost(form) ? new Call(action, query(values)) : new Call(resolve(action, "?" + query(values)), null));
    }

    private static boolean isPost(FormElement form) {
        return form.attr("method").equalsIgnoreCase("post");
    }

    private static String query(List<Map.Entry<String, String>> values) {
        return values.stream()
                .map(pair -> URLEncoder.encode(pair.getKey(), UTF_8) + "=" + URLEncoder.encode(pair.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    /** By the browser's rules, which URI.resolve does not follow for an empty link or a bare query. */
    private static URI resolve(URI base, String link) {
        // Parsing a URL that carries a whole message three times over was a twentieth of the generator's work.
        if (PLAIN_URL.matcher(link).matches()) {
            return URI.create(link);
        }
        Element anchor = new Element("a").attr("href", link);
        anchor.setBaseUri(base.toString());
        return URI.create(anchor.absUrl("href"));
    }
}
