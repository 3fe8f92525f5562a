package org.ciconia.system.support;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.ScreenshotCaret;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ciconia.common.Programs;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;

/** The machine's Chromium, able to reach no name outside localhost. */
public final class Chromium implements AutoCloseable {
    private static final List<String> ARGUMENTS = List.of(
            "--disable-gpu",
            "--disable-quic",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE *.localhost, EXCLUDE localhost, EXCLUDE ::1, EXCLUDE 127.0.0.1");

    private final Playwright playwright;
    private final Browser browser;

    public Chromium() {
        // The headless shell is the same engine without windows and toolbars, which would more than double the CPU.
        Path executable = Programs.find("chromium-headless-shell")
                .findFirst()
                .orElseGet(() -> Path.of(Prerequisites.tool("chromium")));
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(executable)
                        .setArgs(ARGUMENTS));
    }

    /** Starts the whole browser, because the headless shell reads no preferences. */
    public BrowserContext withProfile(Path folder) {
        return playwright
                .chromium()
                .launchPersistentContext(
                        folder,
                        new BrowserType.LaunchPersistentContextOptions()
                                .setExecutablePath(Path.of(Prerequisites.tool("chromium")))
                                .setArgs(ARGUMENTS)
                                .setIgnoreHTTPSErrors(true));
    }

    public BrowserContext newContext() {
        return newContext(options -> {});
    }

    public BrowserContext newContext(Consumer<Browser.NewContextOptions> change) {
        Browser.NewContextOptions options = new Browser.NewContextOptions()
                .setIgnoreHTTPSErrors(true)
                .setViewportSize(760, 640)
                .setLocale("en-GB");
        change.accept(options);
        return browser.newContext(options);
    }

    public static void photograph(Page page, String name) throws IOException {
        page.screenshot(new Page.ScreenshotOptions()
                .setFullPage(true)
                .setCaret(ScreenshotCaret.INITIAL)
                .setPath(Run.scratch().resolve("pages/" + name + ".png")));
    }

    @Override
    public void close() {
        playwright.close();
    }
}
