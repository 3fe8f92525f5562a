package org.ciconia.command;

import java.util.Objects;
import org.ciconia.common.CommandFailure;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The option by which an operator agrees to a step that cannot be undone. */
public final class Confirmation {
    @Option(
            names = "--yes",
            scope = CommandLine.ScopeType.INHERIT,
            description = "Confirm a step that cannot be undone.")
    private boolean yes;

    /** Says whom the step affects, and returns only if the operator agrees. */
    public void require(String consequence, Context context) {
        context.progress(consequence);
        if (!yes && !typesYes()) {
            throw new CommandFailure("nothing was changed. To go on all the same, add --yes.");
        }
    }

    @SuppressWarnings(
            "SystemConsoleNull") // On JDK 22 to 24 there is a console without a terminal, and it reads no "yes".
    private static boolean typesYes() {
        java.io.Console terminal = System.console();
        return terminal != null
                && "yes"
                        .equalsIgnoreCase(Objects.toString(terminal.readLine("Type yes to go on: "), "")
                                .strip());
    }
}
