package org.ciconia.loadtest.workload;

import java.net.URI;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.ciconia.common.HtmlForm;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** A login as a browser without JavaScript walks it: follow redirects, send each form by its first button. */
final class FormLogin implements Script {

    private final Call start;
    private final Map<String, String> fields;
    private final Function<Document, Optional<Move>> ending;
    private final Set<String> filled = new HashSet<>();

    /**
     * @param fields what to put in a field of that name, on whichever page it appears
     * @param ending how a page ends the login, if it does
     */
    FormLogin(Call start, Map<String, String> fields, Function<Document, Optional<Move>> ending) {
        this.start = start;
        this.fields = fields;
        this.ending = ending;
    }

    @Override
    public Call first() {
        return start;
    }

    @Override
    public Move after(Call call, Answer answer) {
        String location = answer.location();
        if (location != null && answer.status() / 100 == 3) {
            boolean repeats = answer.status() == 307 || answer.status() == 308;
            return new Move.Go(new Call(HtmlForm.resolve(call.url(), location), repeats ? call.form() : null));
        }
        Document page = Jsoup.parse(answer.body(), call.url().toString());
        Optional<Move> end = ending.apply(page).filter(move -> answer.status() == 200 || move instanceof Move.Fail);
        if (end.isPresent() || answer.status() != 200) {
            return end.orElse(new Move.Fail("HTTP " + answer.status()));
        }
        Element wallet = page.getElementsByAttribute("data-wallet").first();
        if (wallet != null) {
            return toWallet(wallet.attr("href"));
        }
        return formOn(page)
                .map(form -> submit(form, call.url()))
                .orElse(new Move.Fail("a page with neither a form nor the proof of success"));
    }

    private static Move toWallet(String link) {
        return link.matches("https?://.*")
                ? new Move.Go(new Call(URI.create(link), null))
                : new Move.Fail("a link that only a wallet app can open");
    }

    /** A form that carries a message or asks for our fields comes before, say, a language switch. */
    private Optional<HtmlForm> formOn(Document page) {
        return HtmlForm.allOn(page)
                .filter(form ->
                        form.fieldNames(true).anyMatch(name -> fields.containsKey(name) || name.startsWith("SAMLRe")))
                .findFirst()
                .or(() -> HtmlForm.allOn(page).filter(HtmlForm::isPost).findFirst());
    }

    private Move submit(HtmlForm form, URI here) {
        Map<String, String> typed = new LinkedHashMap<>();
        form.fieldNames(false).filter(fields::containsKey).forEach(name -> typed.put(name, fields.get(name)));
        // Sending a wrong password again and again would lock the account.
        if (!typed.isEmpty() && !filled.addAll(typed.keySet())) {
            return new Move.Fail("the form with " + String.join(" and ", typed.keySet()) + " came back");
        }
        URI action = form.action(here);
        List<Map.Entry<String, String>> sent = form.sharingAll().submit(typed);
        return new Move.Go(
                form.isPost()
                        ? new Call(action, sent)
                        : new Call(HtmlForm.resolve(action, "?" + Call.encoded(sent)), null));
    }
}
