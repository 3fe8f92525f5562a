package org.ciconia.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Checks a page's accessibility, width and weight, and that it loads nothing from another site. */
public final class PageAudit {
    private static final String AXE = """
            axe.run({runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'], preload: false})
                .then(found => found.violations.map(one => one.id + ': ' + one.nodes[0].html))""";

    private PageAudit() {}

    /** Checks it at the narrowest phone's width and at a desktop's, and saves a picture of each. */
    public static void pass(Page page, String name) throws IOException {
        page.waitForLoadState();
        try (InputStream axe = PageAudit.class.getResourceAsStream("/axe.min.js")) {
            page.evaluate(new String(axe.readAllBytes(), UTF_8) + ";0");
        }
        for (int width : List.of(320, 1024)) {
            page.setViewportSize(width, 640);
            Chromium.photograph(page, name + "-" + width);
            assertThat((List<?>) page.evaluate(AXE)).as("%s at %d", name, width).isEmpty();
            assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
                    .as("the width of %s", name)
                    .isLessThanOrEqualTo(width);
        }
        String loaded = "performance.getEntries().filter(one => one.decodedBodySize !== undefined)";
        assertThat((Integer) page.evaluate(loaded + ".reduce((sum, one) => sum + one.decodedBodySize, 0)"))
                .as("the weight of %s", name)
                .isBetween(500, 60_000);
        assertThat((List<?>)
                        page.evaluate(loaded + ".map(one => one.name).filter(url => !url.startsWith(location.origin))"))
                .isEmpty();
    }
}
