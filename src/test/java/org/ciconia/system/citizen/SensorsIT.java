package org.ciconia.system.citizen;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.ciconia.devkit.demo.DemoSensors;
import org.ciconia.system.support.Chromium;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.PageAudit;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pilot's whole path: from a serial line and a CoAP client in Greece to a Spanish citizen at the German portal. */
@UsesSharedDemo
class SensorsIT {
    /** 36.0 km/h from the south, and 59.0 °F. */
    private static final String RECORD = "!!01680080024E--------------------001F0258\r\n";

    /** The client reads its argument as percent-encoded. */
    private static final String PACK = """
            [{"n":"temperature","u":"Cel","v":23.4},{"n":"humidity","u":"%25RH","v":41.5},{"n":"light","u":"lx","v":320}]""";

    private final Demo demo = Demo.shared();
    private final DemoSensors sensors = new DemoSensors(demo.data(), demo.layout());

    @TempDir
    Path folder;

    @Test
    void aSpanishCitizenSeesGreekReadingsAtTheGermanPortal() throws IOException {
        Prerequisites.ipv6();
        String coap = Prerequisites.tool("coap-client-openssl");
        reportFromStation("a0", addDevice("a0", "station", "Πάτρα, socat"));
        String key = addDevice("b0", "mote", "Πάτρα, coap-client");
        String readings = sensors.url().replace("http:", "coaps:") + "/readings";
        Run push = Run.of(coap, "-B", "20", "-u", "b0", "-k", key, "-m", "post", "-t", "110", "-e", PACK, readings)
                .succeeded();
        assertThat(push.out() + push.err()).isBlank();

        try (Chromium chromium = new Chromium();
                BrowserTab tab = new BrowserTab(
                        demo,
                        chromium.newContext(options -> options.setLocale("es-ES"))
                                .newPage(),
                        true)) {
            Page page = tab.page();
            tab.open("/services/weather/?interval=month").goOn("ES", ".cards");
            List<String> complaints = new ArrayList<>();
            page.onConsoleMessage(message -> complaints.add(message.text()));

            assertThat(page.url()).isEqualTo(sensors.page() + "?interval=month");
            assertThat(page.reload().serverAddr().ipAddress).contains("::1");
            assertThat(page.innerText("[data-device=a0]"))
                    .contains("Πάτρα, socat", "15,0\u00a0°C", "10,0\u00a0m/s")
                    .doesNotContain("inventado");
            assertThat(page.innerText("[data-device=b0]")).contains("23,4\u00a0°C", "41,5\u00a0%", "320\u00a0lx");
            assertThat(page.innerText("[data-device='201']")).contains("inventado");
            PageAudit.pass(page, "sensors-month");

            Download csv = page.waitForDownload(() -> page.click("text=Descargar en CSV"));
            assertThat(csv.path()).content().contains("\"a0\";\"Πάτρα, socat\";no;15,0;");
            browseTheInventedStation(tab);
            assertThat(complaints).isEmpty();
        }
        assertThat(demo.ciconia("login", "--service", "weather", "--ipv6")
                        .succeeded()
                        .out())
                .contains("application has answered");
    }

    private static void browseTheInventedStation(BrowserTab tab) throws IOException {
        Page page = tab.page();
        page.selectOption("[name=station]", "123");
        tab.press("text=Mostrar").press(".tabs >> text=Año");
        Chromium.photograph(page, "sensors-year");
        tab.press(".tabs >> text=Día").press("[rel=prev]");
        PageAudit.pass(page, "sensors-day");
        tab.press(".languages [lang=el]").press(".tabs a >> nth=1").press("a[href^=table]");
        assertThat(page.innerText("h1")).isEqualTo("Καιρός και χώροι");
        assertThat(tab.has("table[aria-labelledby=device-123] td")).isTrue();
        PageAudit.pass(page, "sensors-tables");
    }

    private String addDevice(String mac, String kind, String name) {
        return demo.ciconia("sensors", "device", "add", mac, "--kind", kind, "--name", name)
                .succeeded()
                .out()
                .strip();
    }

    /** The test plays the station on socat's input, for as long as the agent reads the pseudo-terminal. */
    private void reportFromStation(String mac, String key) throws IOException {
        Path port = folder.resolve("tty");
        Path keyFile = Files.writeString(folder.resolve("key"), key);
        Process socat = new ProcessBuilder(Prerequisites.tool("socat"), "PTY,raw,echo=0,link=" + port, "STDIO").start();
        try (OutputStream line = socat.getOutputStream()) {
            Await.until("socat has made its terminal", () -> Files.exists(port));
            CompletableFuture<Run> agent = CompletableFuture.supplyAsync(
                    () -> demo.ciconia(
                            "sensors",
                            "agent",
                            "--port=" + port,
                            "--server=" + sensors.url(),
                            "--mac=" + mac,
                            "--key-file=" + keyFile,
                            "--finish-after=2s"),
                    job -> new Thread(job).start());
            while (agent.copy()
                            .completeOnTimeout(null, 250, TimeUnit.MILLISECONDS)
                            .join()
                    == null) {
                line.write(RECORD.getBytes(US_ASCII));
                line.flush();
            }
            agent.join().succeeded();
        } finally {
            socat.destroy();
        }
    }
}
