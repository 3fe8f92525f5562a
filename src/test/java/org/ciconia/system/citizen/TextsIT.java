package org.ciconia.system.citizen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every language has every text, with the same places for values. */
class TextsIT {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "web-core/src/main/resources/web-core-texts",
                "peps-proxy/src/main/resources/texts",
                "sp-portal/src/main/resources/texts",
                "sensors/src/main/resources/sensors-texts",
                "idp-mock/src/main/resources/texts"
            })
    void noKeyIsMissing(String bundle) throws IOException {
        Map<String, List<String>> english = placesIn(bundle);
        assertThat(english).isNotEmpty();
        try (Stream<Path> files = Files.list(Run.HOME.resolve(bundle).getParent())) {
            List<String> languages = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.matches(".*texts_\\w+\\.properties"))
                    .map(name -> name.replaceAll(".*_|\\..*", ""))
                    .toList();
            assertThat(languages).contains("es", "de", "el");
            for (String language : languages) {
                assertThat(placesIn(bundle + "_" + language)).as(language).isEqualTo(english);
            }
        }
    }

    @Test
    void everyAttributeHasALabel() throws IOException {
        assertThat(placesIn("web-core/src/main/resources/web-core-texts"))
                .containsKeys(Attribute.STANDARD.stream()
                        .map(attribute -> "attribute." + attribute.key())
                        .toArray(String[]::new));
    }

    private static Map<String, List<String>> placesIn(String file) throws IOException {
        Properties texts = new Properties();
        texts.load(new StringReader(Files.readString(Run.HOME.resolve(file + ".properties"))));
        return texts.stringPropertyNames().stream()
                .collect(Collectors.toMap(
                        key -> key,
                        key -> Pattern.compile("\\{\\d}")
                                .matcher(texts.getProperty(key))
                                .results()
                                .map(place -> place.group())
                                .sorted()
                                .toList()));
    }
}
