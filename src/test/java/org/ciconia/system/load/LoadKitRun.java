package org.ciconia.system.load;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.testkit.Run;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One {@code mvn gatling:test}, as a user types it. */
record LoadKitRun(Run run, Path out) {
    static LoadKitRun of(Path out, String... options) {
        return new LoadKitRun(Run.of(command(out, options)), out);
    }

    static ProcessBuilder command(Path out, String... options) {
        String maven = Path.of(
                        System.getProperty("ciconia.maven"), "bin", File.separatorChar == '/' ? "mvn" : "mvn.cmd")
                .toString();
        List<String> command = new ArrayList<>(
                List.of(maven, "-B", "-q", "-pl", "loadtest", "-am", "gatling:test", "-Dknee.out=" + out));
        command.add("-Dmaven.repo.local=" + System.getProperty("ciconia.repository"));
        Stream.of(options).map(option -> "-Dknee." + option).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command).directory(Run.HOME.toFile());
        builder.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        return builder;
    }

    JsonNode result() {
        run.succeeded();
        return resultIn(out);
    }

    static JsonNode resultIn(Path out) {
        return JsonMapper.shared().readTree(out.resolve("result.json"));
    }

    static double sum(JsonNode list, String field) {
        return list.valueStream()
                .mapToDouble(item -> item.get(field).asDouble())
                .sum();
    }
}
