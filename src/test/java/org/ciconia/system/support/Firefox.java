package org.ciconia.system.support;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.nio.file.Path;
import java.util.Map;
import org.ciconia.testkit.Prerequisites;

/** The machine's Firefox, driven by WebDriver BiDi. Everything but localhost goes to a proxy that is not there. */
public final class Firefox implements AutoCloseable {

    private static final Map<String, Object> PREFERENCES = Map.of(
            "network.proxy.type",
            1,
            "network.proxy.socks",
            "127.0.0.1",
            "network.proxy.socks_port",
            9,
            "network.proxy.socks_remote_dns",
            true,
            "network.proxy.failover_direct",
            false,
            "network.proxy.allow_hijacking_localhost",
            false);

    private final Playwright playwright;
    private final Browser browser;

    public Firefox() {
        Path executable = Path.of(Prerequisites.tool("firefox-esr"));
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .firefox()
                .launch(new BrowserType.LaunchOptions()
                        .setChannel("moz-firefox")
                        .setExecutablePath(executable)
                        .setFirefoxUserPrefs(PREFERENCES));
    }

    public Page newPage() {
        return browser.newPage(
                new Browser.NewPageOptions().setIgnoreHTTPSErrors(true).setViewportSize(null));
    }

    @Override
    public void close() {
        playwright.close();
    }
}
