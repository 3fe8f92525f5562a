package org.ciconia.common;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;
import org.jsoup.select.Evaluator;
import org.jsoup.select.Selector;

/** Reads a form as a browser without JavaScript would send it. */
public record HtmlForm(FormElement element) {
    private static final Pattern PLAIN_URL = Pattern.compile("https?://[\\w.:-]++(/[\\w-]++)++(\\?[\\w%&=.+-]*+)?");
    private static final Evaluator BUTTON =
            Selector.evaluatorOf("button:not([type=button]):not([type=reset]), input[type=submit]");

    public static Stream<HtmlForm> allOn(Document page) {
        return page.forms().stream().map(HtmlForm::new);
    }

    public boolean isPost() {
        return element.attr("method").equalsIgnoreCase("post");
    }

    public URI action(URI page) {
        return resolve(page, element.attr("action"));
    }

    public Stream<String> fieldNames(boolean withHidden) {
        return element.elements().stream()
                .filter(field -> withHidden || !field.attr("type").equalsIgnoreCase("hidden"))
                .map(field -> field.attr("name"));
    }

    /** Ticks every optional attribute, if this is one of Ciconia's consent pages. */
    public HtmlForm sharingAll() {
        element.elements().stream()
                .filter(field -> field.attr("name").equals("optional")
                        && field.attr("type").equals("checkbox"))
                .forEach(box -> box.attr("checked", true));
        return this;
    }

    /** Returns what is sent when these values are typed in and the first button is pressed. */
    public List<Map.Entry<String, String>> submit(Map<String, String> typed) {
        List<Map.Entry<String, String>> fields = new ArrayList<>();
        element.formData().forEach(field -> fields.add(Map.entry(field.key(), field.value())));
        // jsoup lists every submit input, but only the button that is pressed sends its value.
        List<Element> buttons = element.select(BUTTON);
        buttons.stream()
                .filter(button -> button.nameIs("input"))
                .map(HtmlForm::field)
                .forEach(fields::remove);
        fields.removeIf(field -> typed.containsKey(field.getKey()));
        fields.addAll(typed.entrySet());
        buttons.stream()
                .limit(1)
                .filter(button -> button.hasAttr("name") && !typed.containsKey(button.attr("name")))
                .map(HtmlForm::field)
                .forEach(fields::add);
        return fields;
    }

    /** Resolves a link as browsers do. URI.resolve differs from them for an empty link and for a bare query. */
    public static URI resolve(URI base, String link) {
        // A URL may carry a whole SAML message. Parsing it three times took a twentieth of the load generator's CPU.
        if (PLAIN_URL.matcher(link).matches()) {
            return URI.create(link);
        }
        Element anchor = new Element("a").attr("href", link);
        anchor.setBaseUri(base.toString());
        return URI.create(anchor.absUrl("href"));
    }

    private static Map.Entry<String, String> field(Element button) {
        return Map.entry(button.attr("name"), button.attr("value"));
    }
}
