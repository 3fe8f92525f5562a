package org.ciconia.loadtest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.loadtest.measure.Mix;
import org.ciconia.loadtest.options.KitOptions;
import org.ciconia.loadtest.options.Pacing;
import org.ciconia.loadtest.options.Parsers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A wrong option is refused before anything is started. */
class OptionsTest {

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            knee.famly=ipv4                                     | 'knee.famly' is not an option
            family=ipv4                                         | Write -Dknee.family
            knee.family=90:20                                   | add up to 100
            knee.budget=300                                     | a time with its unit
            knee.max-rate=1,000                                 | a plain number
            knee.errors=0.01                                    | a percentage
            knee.countries=FR                                   | no citizen from FR
            knee.citizens=none.csv                              | there is no file
            knee.workload=url                                   | needs knee.url
            knee.url=ftp://localhost/                           | begins with http
            knee.url=http://127.0.0.1:1/ knee.family=ipv6       | has no IPv6 address
            knee.url=http://127.0.0.1:1/ knee.countries=ES      | knee.countries does not go with
            knee.url=http://127.0.0.1:1/ knee.ca=none.pem       | knee.ca: cannot read
            knee.rates=1,2 knee.budget=1m                       | knee.budget does not go with
            knee.rates=1,2 knee.generators=2                    | need one running target
            knee.baseline=none.json                             | knee.baseline: cannot read
            knee.workload=known knee.bursts=10                  | knee.bursts does not go with
            knee.url=http://127.0.0.1:1/ knee.bursts=9 knee.at-least=5 | knee.at-least does not go with
            knee.tier=mock                                      | knee.tier
            knee.tier=node knee.apache=false knee.countries=ES  | knee.countries does not go with
            knee.tier=node knee.apache=false knee.cores=4000    | knee.cores
            knee.warm-up=1m                                     | knee.warm-up does not go with
            knee.merge=none                                     | does not hold run.json
            """, quoteCharacter = '"')
    void isRefusedByName(String line, String message) {
        Map<String, String> properties = Stream.of(line.split(" "))
                .map(option -> option.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        assertThatThrownBy(() -> LoadKit.prepare(new KitOptions(properties, folder), folder, Clock.systemUTC()))
                .hasMessageContaining(message);
    }

    @Test
    void aFileIsReadAsTypedAndTheCommandLineWins() throws IOException {
        Path file = Files.writeString(
                Files.createDirectory(folder.resolve("sub")).resolve("o.yml"),
                "\uFEFFFamily: 90:10\r\n\r\nMax_Rate: 50\r\nknee.budget: 2 min\r\nca: ca.pem\r\n");
        KitOptions given = new KitOptions(Map.of("knee.options", "sub/o.yml", "knee.maxRate", "70"), folder);

        assertThat(given.read("family", Parsers::mixes)).hasValue(List.of(new Mix(0.9)));
        assertThat(given.path("ca")).hasValue(file.resolveSibling("ca.pem"));
        assertThat(Pacing.read(given, List.of(Mix.IPV6), false).bounds())
                .extracting("budgetSeconds", "highestRate")
                .containsExactly(120.0, 70.0);
    }
}
