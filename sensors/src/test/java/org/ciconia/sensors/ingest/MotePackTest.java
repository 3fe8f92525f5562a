package org.ciconia.sensors.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.util.HexFormat;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.readings.MoteReading;
import org.ciconia.sensors.senml.SenmlFormat;
import org.ciconia.sensors.senml.SenmlPack;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MotePackTest {
    private static final Instant NOW = Instant.ofEpochSecond(1_800_000_000);
    private static final Mac MOTE = new Mac("00:12:4B:00");

    @Test
    void baseFieldsHoldUntilTheyAreReplaced() {
        MotePack pack = read("""
                [{'bn':'urn:dev:mac:00124b00:','bt':1799999000,'bu':'Cel','bv':20},
                 {'n':'temperature','v':1.5},
                 {'n':'temperature','t':60,'v':-0.5},
                 {'n':'battery','u':'V','v':3},
                 {'bv':0,'n':'humidity','u':'%RH','t':60.4,'v':40},
                 {'bt':0,'n':'light','u':'lx','t':-5,'v':0}]""");

        assertThat(pack.readings())
                .containsExactly(
                        new MoteReading(NOW.minusSeconds(1000), 21.5, null, null),
                        new MoteReading(NOW.minusSeconds(940), 19.5, 40.0, null),
                        new MoteReading(NOW.minusSeconds(5), null, null, 0.0));
        assertThat(pack.ignored()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'n':'temp','v':7",
                "'n':'00-12-4B-00/temp','v':7",
                "'n':'00:12:4b:00:tem','v':7",
                "'n':'urn:dev:mac:00124b00_temp','v':7",
                "'bn':'2001:db8::2/','n':'temp','v':7",
                "'n':'1/temperature','v':7",
                "'bn':'urn:dev:mac:00124b00:','n':'temp','v':7},{'n':'adc','v':1",
                "'n':'urn:dev:mac:00:12:4B:00:temp','v':7",
                "'bn':'urn:dev:mac:00124b00','u':'K','v':280.15",
                "'n':'room/Temperature','u':'K','v':280.15",
                "'bn':'urn:dev:mac:00124b00','u':'Cel','v':7"
            })
    void aSensorHasSeveralSpellings(String record) {
        assertThat(read("[{" + record + "}]").readings().get(0).temperature()).isCloseTo(7, within(1e-9));
    }

    @Test
    void cborHasNumbersForLabels() {
        // [{-2: "a/", -3: 1799999000, 0: "hum", 1: "%RH", 2: 1.5 as a half float}]
        byte[] body = HexFormat.of()
                .parseHex("81a5" + "2162612f" + "221a6b49ce18" + "006368756d" + "0163255248" + "02f93e00");

        assertThat(MotePack.of(MOTE, SenmlPack.resolve(body, SenmlFormat.CBOR, NOW), NOW)
                        .readings())
                .containsExactly(new MoteReading(NOW.minusSeconds(1000), null, 1.5, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                                                   | is an array
            []                                                   | is an array
            [{'n':'tem','v':1}] x                                | not well-formed
            [{'n':'tem','v':1,'v':2}]                            | not well-formed
            [7]                                                  | Record 1: it must be an object
            [{'v':1}]                                            | it needs a name
            [{'n':'tem','v':'1'}]                                | v must be a number
            [{'n':'tem','v':1e999}]                              | v must be a number
            [{'n':'tem','vs':'warm'}]                            | needs a number in v
            [{'n':'tem','v':1,'u':'%RH'}]                        | must be Cel
            [{'n':'tem','v':1},{'n':'hum','v':101}]              | Record 2: humidity must be from 0 to 100
            [{'n':'tem','v':1,'t':3600}]                         | in the future
            [{'n':'tem','v':1,'t':946684800}]                    | before 2010
            [{'n':'tem','v':1,'t':1799999000000}]                | in seconds
            [{'n':'tem','v':1,'bver':11}]                        | bver
            [{'n':'tem','v':1,'x_':1}]                           | ends in _
            [{'n':'dewpoint','u':'Cel','v':1}]                   | No record is named
            [{'n':'in/tem','v':1},{'n':'out/tem','v':2}]         | only one sensor
            [{'bn':'urn:dev:mac:00124b01:','n':'tem','v':1}]     | not that of device 00124b00
            [{'bn':'urn:dev:mac:00124b001/','n':'tem','v':1}]    | not that of device 00124b00
            """)
    void aMistakeIsNamed(String pack, String message) {
        assertThatThrownBy(() -> read(pack)).isInstanceOf(InvalidInput.class).hasMessageContaining(message);
    }

    @Test
    void aPackHasALimit() {
        assertThatThrownBy(() -> read("[" + "{'n':'tem','v':1},".repeat(300) + "{}]"))
                .hasMessageContaining("at most 300");
    }

    private static MotePack read(String json) {
        return MotePack.of(
                MOTE, SenmlPack.resolve(json.replace('\'', '"').getBytes(UTF_8), SenmlFormat.JSON, NOW), NOW);
    }
}
