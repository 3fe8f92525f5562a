package org.ciconia.mock.citizen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CitizenFileTest {
    private static final String HEADER = "country,username,password,level,surname,dateOfBirth\n";
    private static final Citizen ANA = new Citizen(
            new Country("NO"),
            "ana",
            "007",
            new Identity(
                    Level.HIGH,
                    Map.of(Attribute.SURNAME, List.of("Peña, Ruiz"), Attribute.DATE_OF_BIRTH, List.of("1990-12-24"))),
            Map.of(),
            null);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + "NO,ana,007,high,\"Peña, Ruiz\",1990-12-24",
                HEADER + "\n,,,,,\n no , ANA ,007,4,\"Peña, Ruiz\",12/24/1990\n\n",
                "\uFEFFTest people\r\n\r\nCountry;User name;Password;LEVEL;Surname;Date of birth;\r\nNO;ana;007;High;Peña, Ruiz;24.12.1990;\r\n",
                "date_of_birth\tsurname\tcountry\tusername\tpassword\tlevel\n24 Dec 1990\tPeña, Ruiz\tNO\tana\t007\thigh"
            })
    void csvAsPeopleSaveIt(String text) throws IOException {
        assertThat(CitizenFile.read(Files.writeString(folder.resolve("c.csv"), text)))
                .containsExactly(ANA);
    }

    @Test
    void yamlValuesStayAsTyped() throws IOException {
        String text =
                "citizens:\n- {country: NO, username: ana, password: 007, level: high, surname: 'Peña, Ruiz', dateOfBirth: 1990-12-24}";
        assertThat(CitizenFile.read(Files.writeString(folder.resolve("c.YAML"), text)))
                .containsExactly(ANA);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ES,ana,x,high,Peña,01/02/1990 | could be either of",
                "ES,ana,x,high,Peña,1990-02-31 | is not a date",
                "ES,ana,,high,Peña,1990-02-01 | password is missing",
                "Spain,ana,x,high,Peña,1990-02-01 | two-letter code",
                "ES,ana,x,high,Peña,Ruiz,1990-02-01 | cell 7 has no column name"
            })
    void aWrongRowIsNamedWithItsLine(String row, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("c.csv"), HEADER + row);
        assertThatThrownBy(() -> CitizenFile.read(file))
                .hasMessageContaining("c.csv, line 2")
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "nobody | no row of ES has the username 'nobody'",
                "greta | no row of ES has the username 'greta'",
                "ana | leave it empty",
                "bea | acts for someone too"
            })
    void aRepresentativeMustNameAnotherRowOfTheCountry(String name, String message) throws IOException {
        Path file = Files.writeString(
                folder.resolve("c.csv"),
                "country,username,password,level,acts for\nES,ana,x,low," + name
                        + "\nES,bea,x,low,eva\nES,eva,x,low\nDE,greta,x,low");
        assertThatThrownBy(() -> CitizenFile.read(file)).hasMessageContainingAll("line 2: actsFor: ", message);
    }

    @Test
    void aRepeatedUsernameAndAMisspeltColumnAreRefused() throws IOException {
        Path twice = Files.writeString(folder.resolve("a.csv"), HEADER + "ES,ana,x,low\nES,Ana,y,low");
        Path misspelt =
                Files.writeString(folder.resolve("b.csv"), "country,username,password,level,surnme\nES,ana,x,low,Peña");

        assertThatThrownBy(() -> CitizenFile.read(twice))
                .hasMessageContaining("line 3: the username 'ana' is already used");
        assertThatThrownBy(() -> CitizenFile.read(misspelt)).hasMessageContaining("'surnme' is not one of");
    }
}
