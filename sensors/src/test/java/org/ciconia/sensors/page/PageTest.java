package org.ciconia.sensors.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.ciconia.sensors.ReadingServer;
import org.ciconia.sensors.readings.MoteReading;
import org.ciconia.sensors.readings.StationSummary;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PageTest {
    private static final ReadingServer SERVER = ReadingServer.get();
    private static final String NAME = "=1+1 \"<b>Αθήνα</b>\"";
    private static final String CHOICE = "?interval=day&date=2015-01-10&station=a1&rooms=b1";

    @BeforeAll
    static void store() {
        Instant midnight = Instant.parse("2015-01-09T22:00:00Z");
        SERVER.addDevice("a1", "station", "Pier", true);
        SERVER.addDevice("a2", "station", "Hill", false);
        IntStream.of(0, 1, 3)
                .mapToObj(quarter -> new StationSummary(
                        midnight.plusSeconds(900L * quarter), 2.0, 4.0, 350, -1.25 + quarter, null, null, null, null))
                .forEach(summary -> SERVER.readings().addSummaries("a1", List.of(summary)));
        SERVER.addDevice("b1", "mote", NAME, false);
        SERVER.readings().addReadings("b1", List.of(new MoteReading(midnight, 21.5, null, null)));
        SERVER.readings().addReadings("b1", List.of(new MoteReading(midnight.plusSeconds(5), null, null, 1200.0)));
        IntStream.rangeClosed(2, 6).forEach(room -> SERVER.addDevice("b" + room, "mote", "Room " + room, false));
    }

    @Test
    void chartsLeaveGapsAndMarkWhatIsInvented() {
        Document page = page("/" + CHOICE, "en");

        assertThat(page.select("#weather-temperature .plot .warm").attr("d")).isEqualTo("M0 325l0 0 1 -100M3 25l0 0");
        assertThat(page.select("#weather-temperature .warm.lone").attr("d")).isEqualTo("M3 25h0");
        assertThat(page.select("#weather-direction .plot .dots").attr("d")).isEqualTo("M0 11h0M1 11h0M3 11h0");
        assertThat(page.select("#weather-temperature .plot").attr("aria-label")).contains("between -1.3", "and 1.8");
        assertThat(page.select("#rooms-humidity").text()).contains("no readings");
        assertThat(page.select(".cards li:has(.invented)").eachAttr("data-device"))
                .containsExactly("a1");
        assertThat(page.select("[data-device=b1]").text()).contains(NAME, "21.5 °C", "1200 lx");
    }

    @Test
    void theTableHasTheSameValuesInTheCitizensLanguage() {
        Document page = page("/table" + CHOICE, "es");

        assertThat(page.select("html").attr("lang")).isEqualTo("es");
        assertThat(page.select(".period h2").text()).isEqualTo("10 de enero de 2015");
        assertThat(page.select("table[aria-labelledby=device-a1] tbody tr").eachText())
                .containsExactly(
                        "00:00 -1,3 – – – – 2,0 4,0 350",
                        "00:15 -0,3 – – – – 2,0 4,0 350",
                        "00:30 – – – – – – – –",
                        "00:45 1,8 – – – – 2,0 4,0 350");
    }

    @Test
    void everyRoomCanBeReachedAndLinksKeepTheChoice() {
        Document page = page("/?interval=month&date=31.01.2015&station=a1&rooms=b6", "de");

        assertThat(page.select(".cards li").eachAttr("data-device"))
                .contains("a1", "b6")
                .doesNotContain("b1");
        assertThat(page.select("[rel=next]").attr("href"))
                .startsWith("?interval=month&date=2015-02-28&station=a1&rooms=b");
        assertThat(page("/", "el").select("[rel=next]")).isEmpty();
    }

    @Test
    void theDownloadSuitsASpreadsheetInThatLanguage() {
        assertThat(SERVER.asProgram("/readings.csv" + CHOICE).body())
                .startsWith("\ufeff\"Time\",\"MAC address\",\"Device\",\"Invented\",\"Temperature (°C)\",")
                .contains(
                        "\r\n2015-01-10T00:00+02:00,\"a1\",\"Pier\",yes,-1.3,,,,,2.0,4.0,350,,\r\n",
                        "\r\n2015-01-10T00:00+02:00,\"b1\",\"'=1+1 \"\"<b>Αθήνα</b>\"\"\",no,21.5,,,,,,,,,1200\r\n");
        assertThat(SERVER.asCitizen("/readings.csv" + CHOICE, "de").body()).contains(";\"Pier\";ja;-1,3;;");
    }

    @Test
    void aWrongDateGetsAPageThatQuotesItAsText() {
        HttpResponse<String> answer = SERVER.asCitizen("/?date=%3Cscript%3E", "de");

        assertThat(answer.statusCode()).isEqualTo(400);
        assertThat(Jsoup.parse(answer.body()).select(".error").text()).startsWith("Das Datum „<script>“");
        assertThat(answer.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none'; style-src 'self' https://portal.example;");
    }

    private static Document page(String path, String language) {
        HttpResponse<String> answer = SERVER.asCitizen(path, language);
        assertThat(answer.statusCode()).isEqualTo(200);
        return Jsoup.parse(answer.body());
    }
}
