package org.ciconia.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;

/**
 * What a request brought back.
 *
 * @param redirect null unless the server redirects
 */
public record BrowserPage(int status, URI redirect, Document html) {
    private static final Pattern STATUS_MESSAGE = Pattern.compile("(?:\\d{6} - )?([a-z-]+) \\(reference (.*)\\)");

    /** The redirect, or else the page's form as its first button sends it, with every box ticked. */
    public BrowserRequest next() {
        if (redirect != null) {
            return new BrowserRequest(redirect, null);
        }
        var form = html.selectFirst("form[method=post]");
        assertThat(form)
                .as("a way on from: %s %s", html.select("[data-problem]").attr("data-problem"), html.text())
                .isNotNull();
        return new BrowserRequest(
                URI.create(form.absUrl("action")),
                Stream.concat(
                                form.select("input[name]").stream().filter(input -> !input.is("[type=radio]")),
                                form.select("button[type=submit]").stream()
                                        .limit(1)
                                        .filter(button -> button.hasAttr("name")))
                        .map(field -> Map.entry(field.attr("name"), field.attr("value")))
                        .toList());
    }

    /** The error code on an error page, or in the SAML failure that the page carries. */
    public String problem() {
        return isErrorPage()
                ? html.select("[data-problem]").attr("data-problem")
                : statusMessage().group(1);
    }

    public String reference() {
        return isErrorPage()
                ? html.select("[data-problem]").attr("data-reference")
                : statusMessage().group(2);
    }

    private boolean isErrorPage() {
        return html.selectFirst("[data-problem]") != null;
    }

    private Matcher statusMessage() {
        Message answer = Message.in(next());
        assertThat(answer.statusCodes()).as(answer::xml).isNotEmpty().doesNotContain("Success");
        Matcher parts = STATUS_MESSAGE.matcher(answer.find("StatusMessage").getTextContent());
        assertThat(parts.matches()).as(answer::xml).isTrue();
        return parts;
    }
}
