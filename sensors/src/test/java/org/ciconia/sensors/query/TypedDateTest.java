package org.ciconia.sensors.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.LocalDate;
import org.ciconia.sensors.readings.Interval;
import org.ciconia.sensors.text.Problem;
import org.ciconia.sensors.text.Texts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedDateTest {
    @ParameterizedTest
    @CsvSource({
        "31-12-2014, DAY, 2014-12-31",
        "1-2-2014, DAY, 2014-02-01",
        "01.02.2014, DAY, 2014-02-01",
        "' 1. 2. 2014 ', DAY, 2014-02-01",
        "31–12–２０１４, DAY, 2014-12-31",
        "2014-02-01, DAY, 2014-02-01",
        "2014/2/1, DAY, 2014-02-01",
        "31/12/2014, DAY, 2014-12-31",
        "2/2/2014, DAY, 2014-02-02",
        "29-02-2016, YEAR, 2016-02-29",
        "12-2014, MONTH, 2014-12-01",
        "2014-12, MONTH, 2014-12-01",
        "2014, YEAR, 2014-01-01"
    })
    void isReadAsPeopleTypeIt(String typed, Interval interval, LocalDate meant) {
        assertThat(TypedDate.read(typed, interval)).isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource({
        "01/02/2014, could mean 2014-02-01 or 2014-01-02",
        "31-12-14, which part is the year",
        "12-31-2014, not in the calendar",
        "29-02-2014, not in the calendar",
        "0/5/2014, not in the calendar",
        "12-2014, too short",
        "31-12-1969, before 1970",
        "31122014, cannot be read",
        "31-12-2014-, cannot be read",
        "yesterday, cannot be read"
    })
    void isNeverGuessed(String typed, String reason) {
        Problem problem = catchThrowableOfType(Problem.class, () -> TypedDate.read(typed, Interval.DAY));

        assertThat(problem.describe(Texts.ENGLISH)).contains("“" + typed + "”", reason);
    }
}
