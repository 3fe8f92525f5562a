package org.ciconia.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

class HtmlFormTest {
    private static final String PAGE = """
            <form method=POST action="?next">
              <input type=hidden name=token value=t><input name=user value=preset>
              <input type=radio name=idp value=a><input type=radio name=idp value=b checked>
              <input name=off value=x disabled><button type=button name=show>Show</button>
              <input type=submit name=step value=go><input type=submit name=step value=cancel>
            </form>""";

    private final Document page = Jsoup.parse(PAGE);
    private final HtmlForm form = HtmlForm.allOn(page).findFirst().orElseThrow();

    @Test
    void sendsWhatIsTypedAndOnlyTheFirstButton() {
        assertThat(form.submit(Map.of("user", "ana"))).hasToString("[token=t, idp=b, user=ana, step=go]");
        assertThat(page.html()).isEqualTo(Jsoup.parse(PAGE).html());
    }

    @Test
    void aBareQueryKeepsThePagesPath() {
        assertThat(form.isPost()).isTrue();
        assertThat(form.action(URI.create("https://idp.invalid/a/b?c"))).hasToString("https://idp.invalid/a/b?next");
    }
}
