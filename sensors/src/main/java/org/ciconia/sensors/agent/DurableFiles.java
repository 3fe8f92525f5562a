package org.ciconia.sensors.agent;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** JSON files that are whole after a power cut. */
final class DurableFiles {
    private DurableFiles() {}

    static void write(Path file, Object value) throws IOException {
        Path folder = Files.createDirectories(requireNonNull(file.getParent()));
        Path draft = folder.resolve(file.getFileName() + ".draft");
        Files.write(draft, JsonMapper.shared().writeValueAsBytes(value));
        force(draft, StandardOpenOption.WRITE);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        // Windows cannot open a folder.
        if (File.separatorChar == '/') {
            force(folder, StandardOpenOption.READ);
        }
    }

    /** Empty if the file is absent or damaged. */
    static <T> Optional<T> read(Path file, Class<T> type) throws IOException {
        try {
            return Files.exists(file)
                    ? Optional.ofNullable(JsonMapper.shared().readValue(Files.readAllBytes(file), type))
                    : Optional.empty();
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    /** In order of their names. A folder that is not made yet is empty. */
    static List<Path> list(Path folder, String pattern) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches(pattern))
                    .sorted()
                    .toList();
        }
    }

    static void force(Path file, StandardOpenOption access) throws IOException {
        try (FileChannel channel = FileChannel.open(file, access)) {
            channel.force(true);
        }
    }
}
