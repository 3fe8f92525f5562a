package org.ciconia.sensors.agent;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.ciconia.sensors.readings.StationSummary;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The summaries that the server does not have yet, one to a file, and those that wait for the operator. */
final class Outbox {
    private static final String SUMMARIES = ".*\\.json";

    private final Path waiting;
    private final Path aside;
    private final Consumer<String> log;

    record Letter(Path file, JsonNode summary) {}

    Outbox(Path spool, Consumer<String> log) throws IOException {
        waiting = Files.createDirectories(spool.resolve("outbox"));
        aside = Files.createDirectories(spool.resolve("set-aside"));
        this.log = log;
    }

    /** The first summary of a quarter hour stays, as it does on the server. */
    void add(StationSummary summary) throws IOException {
        Path file = waiting.resolve(name(summary));
        if (Files.notExists(file)) {
            DurableFiles.write(file, summary);
        } else if (!DurableFiles.read(file, StationSummary.class).equals(Optional.of(summary))) {
            setAside(summary, "Another summary of that quarter hour is waiting.");
        }
    }

    List<Letter> oldest(int most) throws IOException {
        List<Letter> letters = new ArrayList<>();
        for (Path file : DurableFiles.list(waiting, SUMMARIES)) {
            if (letters.size() == most) {
                break;
            }
            Optional<StationSummary> summary = DurableFiles.read(file, StationSummary.class);
            if (summary.isPresent()) {
                letters.add(new Letter(file, JsonMapper.shared().valueToTree(summary.get())));
            } else {
                setAside(file, "The file is damaged.");
            }
        }
        return letters;
    }

    void delivered(Letter letter) throws IOException {
        Files.delete(letter.file());
    }

    void setAside(Path file, String reason) throws IOException {
        Files.move(file, placeAside(String.valueOf(file.getFileName()), reason));
    }

    void setAside(StationSummary summary, String reason) throws IOException {
        DurableFiles.write(placeAside(name(summary), reason), summary);
    }

    int waitingCount() throws IOException {
        return DurableFiles.list(waiting, SUMMARIES).size();
    }

    int asideCount() throws IOException {
        return DurableFiles.list(aside, SUMMARIES).size();
    }

    /** A clock that starts at the same date on each boot gives the same names again. */
    private Path placeAside(String name, String reason) throws IOException {
        Path place = aside.resolve(name);
        for (int copy = 2; Files.exists(place); copy++) {
            place = aside.resolve(copy + "-" + name);
        }
        try {
            Files.writeString(aside.resolve(place.getFileName() + ".why"), reason + "\n");
        } catch (IOException e) {
            // On a full disk a summary can still be moved, and must not block the others.
            log.accept("The reason for setting a summary aside is only in this log: " + e);
        }
        log.accept("A summary is set aside as " + place + ". " + reason);
        return place;
    }

    private static String name(StationSummary summary) {
        return summary.start().toString().replace(":", "") + ".json";
    }
}
