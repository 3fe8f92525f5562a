package org.ciconia.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ciconia.command.Foreground;
import org.ciconia.command.ServerProgram;
import org.ciconia.command.Subcommand;
import org.ciconia.common.Programs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

/** Runs the load kit without Maven. The kit is a program of its own, and checks its options itself. */
@Command(
        name = "knee",
        customSynopsis = "ciconia knee [--data=DIR] [--NAME=VALUE...]",
        description =
                "Finds the rate at which logins slow down, as 'mvn gatling:test' does. It takes the options of docs/load-testing.md, such as --tier=node or --budget=5m, and writes its report to knee/ in the data folder.")
final class KneeCommand extends Subcommand implements Callable<Integer> {
    private static final Pattern OPTION = Pattern.compile("(?:--|-Dknee\\.)([^=]+)(?:=(.*))?");

    @Unmatched
    private List<String> words = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        Path here = Path.of("").toAbsolutePath();
        List<String> options = Programs.command(
                List.of("-XX:+UseSerialGC", "-Xmx1G", "--add-opens=java.base/java.lang=ALL-UNNAMED"),
                // KneeSimulation says why.
                List.of("-Dhttps.proxyHost=none", "-Dhttps.proxyPort=65536"),
                List.of(
                        "-Dciconia.home=" + Programs.home(),
                        "-Dciconia.cwd=" + here,
                        "-Dciconia.work=" + context.data()),
                properties());
        List<String> simulation = List.of(
                "--simulation",
                "org.ciconia.loadtest.KneeSimulation",
                "--no-reports",
                "--results-folder",
                context.data().toString());
        return Foreground.run(ServerProgram.inPlace("loadtest").command(options, simulation), here);
    }

    private List<String> properties() {
        List<String> properties = new ArrayList<>();
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            Matcher option = OPTION.matcher(word);
            if (!option.matches() || (option.group(2) == null && !rest.hasNext())) {
                throw context.wrongUsage("write each option as --NAME=VALUE, and not as '" + word + "'.");
            }
            properties.add(
                    "-Dknee." + option.group(1) + "=" + (option.group(2) == null ? rest.next() : option.group(2)));
        }
        return properties;
    }
}
