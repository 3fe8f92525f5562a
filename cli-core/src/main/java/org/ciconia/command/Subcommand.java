package org.ciconia.command;

import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The base of every subcommand. */
public abstract class Subcommand {
    @Mixin
    protected Context context;

    /** A subcommand that prints its result in words, or as JSON if that is asked for. */
    public abstract static class WithJson extends Subcommand {
        @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON.")
        protected boolean json;
    }
}
