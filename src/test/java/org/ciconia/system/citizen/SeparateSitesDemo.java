package org.ciconia.system.citizen;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Chromium;
import org.ciconia.system.support.Demo;
import org.ciconia.testkit.Prerequisites;

/** A demo behind Apache with each party on a site of its own, so that SameSite and CSP apply. Node EL has an operator's own look. */
final class SeparateSitesDemo {
    /** The classes that use this demo take turns under this lock. */
    static final String LOCK = "demo on separate sites";

    static final String GREEK_NODE = "  country: EL\n  database: node.db\n";
    static final String LOOK = """
              look:
                run-by: Invented Ministry <of> Things
                logo: ../logo.svg
                colour: "#7a1f3d"
                privacy-url: https://example.org/privacy
                help: help@example.org
            """;

    private static Demo demo;
    private static Chromium chromium;

    private SeparateSitesDemo() {}

    static synchronized Demo demo() throws IOException {
        if (demo == null) {
            Prerequisites.tool("apache2");
            chromium = new Chromium();
            Runtime.getRuntime().addShutdownHook(new Thread(chromium::close));
            Demo made = new Demo();
            Files.writeString(
                    made.data().root().resolve("logo.svg"),
                    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'><circle cx='4' cy='4' r='4' fill='#fff'/></svg>");
            made.edit(Server.NODE_EL, GREEK_NODE, GREEK_NODE + LOOK + "  consent: merged\n");
            demo = made.up("--separate-sites", "--with", "apache");
        }
        return demo;
    }

    static BrowserTab tab(Consumer<com.microsoft.playwright.Browser.NewContextOptions> options) throws IOException {
        return new BrowserTab(demo(), chromium.newContext(options).newPage(), true);
    }

    static BrowserTab tabWithoutCookies(Path profile) throws IOException {
        Files.writeString(
                Files.createDirectory(profile.resolve("Default")).resolve("Preferences"),
                "{\"profile\": {\"default_content_setting_values\": {\"cookies\": 2}}}");
        return new BrowserTab(demo(), chromium.withProfile(profile).newPage(), true);
    }

    static BrowserTab tab(boolean scripts) throws IOException {
        return new BrowserTab(
                demo(), tab(options -> options.setJavaScriptEnabled(scripts)).page(), scripts);
    }

    static BrowserTab tab() throws IOException {
        return tab(options -> {});
    }
}
