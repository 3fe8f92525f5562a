package org.ciconia.loadtest.workload;

import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * A login as a browser walks it: follow redirects, send each form by its first button, stop at the proof.
 *
 * @param fields what to put in a field of that name, on whichever page it appears
 * @param proof a CSS selector that only the right citizen's last page matches
 */
public record FormLogin(String start, Map<String, String> fields, String proof) {
    public Move after(Call call, int status, @Nullable String location, String body) {
        if (location != null && status / 100 == 3) {
            return new Move.Go(new Call(URI.create(call.url()).resolve(location).toString(), null));
        }
        if (status != 200) {
            return new Move.Fail("HTTP " + status);
        }
        Document page = Jsoup.parse(body, call.url());
        if (page.selectFirst(proof) != null) {
            return new Move.Succeed();
        }
        Element form = page.selectFirst("form[method=post]");
        return form == null ? new Move.Fail("no way on") : new Move.Go(submit(form));
    }

    private Call submit(Element form) {
        Map<String, Object> values = new LinkedHashMap<>();
        Element button = form.selectFirst("button");
        for (Element input : form.select("input[name], button[name]")) {
            String name = input.attr("name");
            if (input.nameIs("input") || input.equals(button)) {
                values.put(name, fields.getOrDefault(name, input.attr("value")));
            }
        }
        return new Call(form.absUrl("action"), values);
    }
}
