package org.ciconia.cli.registry;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** The version of a party that a change is based on. */
final class SeenVersion {
    @Option(
            names = "--if-version",
            paramLabel = "N",
            description = "Refuse if someone has changed it since this version.")
    private @Nullable Integer version;

    /** The one that was given, or else that of what the command has just read. */
    int or(JsonNode read) {
        return version == null ? read.path("version").asInt() : version;
    }
}
