package org.ciconia.cli.registry;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ciconia.command.Confirmation;
import org.ciconia.command.Subcommand;
import org.ciconia.command.Terminal;
import org.ciconia.command.node.AdminClient;
import org.ciconia.common.CommandFailure;
import org.ciconia.fetch.AddressRule;
import org.ciconia.fetch.Network;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Protocol;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** The subcommands that {@code idp}, {@code sp} and {@code peer} share. */
public abstract class PartyCommands extends Subcommand.WithJson {
    private static final String SOURCE =
            "Metadata: a file, a URL, or - for standard input. A peer may have two. With --profile oidc, a client's JSON or a provider's issuer URL. With --profile wallet, a scheme's JSON.";

    private final PartyKind kind;

    @Mixin
    private ServerOptions target;

    @Mixin
    private Confirmation confirmation;

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec spec;

    @Command(name = "idp", description = "Registers, checks and tests national identity providers.")
    public static final class Idp extends PartyCommands {
        Idp() {
            super(PartyKind.IDP);
        }
    }

    @Command(name = "sp", description = "Registers and checks service providers.")
    public static final class Sp extends PartyCommands {
        Sp() {
            super(PartyKind.SP);
        }
    }

    @Command(name = "peer", description = "Registers, checks and tests other countries' nodes.")
    public static final class Peer extends PartyCommands {
        Peer() {
            super(PartyKind.PEER);
        }
    }

    PartyCommands(PartyKind kind) {
        this.kind = kind;
    }

    /** Adds an option for each setting of a party, and takes 'test' away from service providers. */
    public static void complete(CommandLine root) {
        for (PartyKind kind : PartyKind.values()) {
            CommandLine.Model.CommandSpec group =
                    subcommand(root.getCommandSpec(), kind.key()).getCommandSpec();
            Stream.of("add", "update", "check")
                    .forEach(name ->
                            PartyOptions.addOptions(subcommand(group, name).getCommandSpec(), kind));
            if (kind == PartyKind.SP) {
                group.removeSubcommand("test");
            }
        }
    }

    @Command(description = "Adds one, as a draft that citizens cannot reach.")
    void add(
            @Parameters(paramLabel = "SOURCE", arity = "1..2", description = SOURCE) List<String> sources,
            @Option(
                            names = "--id",
                            paramLabel = "NAME",
                            description =
                                    "Lower-case letters, digits and dashes. Only an OpenID Connect client needs none.")
                    @Nullable
                    String name,
            @Option(names = "--enable", description = "Let citizens reach it at once.") boolean enable) {
        Definition wanted = given("add", sources)
                .with(Field.NAME, Stream.ofNullable(name).toList())
                .with(Field.ENABLED, List.of(String.valueOf(enable)));
        if (name == null && (kind != PartyKind.SP || wanted.protocol() != Protocol.OIDC)) {
            throw context.wrongUsage("--id NAME is missing."
                    + (kind == PartyKind.SP
                            ? " Only a client, with --profile oidc, takes its name from its metadata."
                            : ""));
        }
        JsonNode party = admin().post("/api/parties", MetadataFiles.inJson(wanted));
        context.print(json, party, () -> {
            PartyFormatter.saved(party).forEach(context::print);
            PartyFormatter.levelHint(party).forEach(context::print);
            PartyFormatter.introduction(party, "Give it our metadata to register")
                    .forEach(context::print);
        });
    }

    @Command(description = "Lists them.")
    void list(@Option(names = "--removed", description = "List those that were removed instead.") boolean removed) {
        if (removed) {
            print(admin().call("GET", "/api/removed?kind=" + kind.key()), PartyFormatter::removed);
        } else {
            print(admin().call("GET", "/api/parties?kind=" + kind.key()), PartyFormatter::parties);
        }
    }

    @Command(description = "Shows one, with its keys and its recent logins.")
    void show(@Parameters(paramLabel = "NAME") String name) {
        print(existing(name), PartyFormatter::party);
    }

    @Command(description = "Changes the settings that are given, and keeps the rest.")
    void update(
            @Parameters(paramLabel = "NAME", index = "0") String name,
            @Parameters(paramLabel = "SOURCE", index = "1..2", arity = "0..2", description = SOURCE) @Nullable
                    List<String> sources,
            @Option(
                            names = "--unset",
                            paramLabel = "SETTING",
                            split = ",",
                            description = "Give this setting its default again.")
                    @Nullable
                    List<String> unset,
            @Mixin SeenVersion seen) {
        Map<String, Object> change =
                MetadataFiles.inJson(given("update", Objects.requireNonNullElse(sources, List.of())));
        Stream.ofNullable(unset)
                .flatMap(List::stream)
                .forEach(setting -> change.put(Field.named(setting).key(), List.of()));
        printState(admin().patch(AdminClient.party(name), seen.or(existing(name)), change));
    }

    @Command(description = "Lets citizens reach it.")
    void enable(@Parameters(paramLabel = "NAME") String name, @Mixin SeenVersion seen) {
        printState(admin().call("POST", AdminClient.party(name) + "/enable", seen.or(existing(name))));
    }

    @Command(description = "Keeps citizens from it.")
    void disable(@Parameters(paramLabel = "NAME") String name, @Mixin SeenVersion seen) {
        int version = seen.or(existing(name));
        sayWhoIsAffected(name);
        printState(admin().call("POST", AdminClient.party(name) + "/disable", version));
    }

    @Command(description = "Fetches its metadata from its URL now.")
    void refresh(@Parameters(paramLabel = "NAME") String name) {
        printState(admin().call("POST", pathOf(name) + "/refresh"));
    }

    @Command(description = "Removes it. 'rollback' brings it back.")
    void remove(@Parameters(paramLabel = "NAME") String name, @Mixin SeenVersion seen) {
        int version = seen.or(existing(name));
        sayWhoIsAffected(name);
        admin().call("DELETE", AdminClient.party(name), version);
        context.print(json, Map.of("removed", name), () -> context.print(name + " is removed."));
    }

    @Command(description = "Lists every change to it, and who made it.")
    void history(@Parameters(paramLabel = "NAME") String name) {
        print(admin().call("GET", AdminClient.party(name) + "/history"), PartyFormatter::history);
    }

    @Command(description = "Makes it as it was in an earlier version.")
    void rollback(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--to", required = true, paramLabel = "VERSION") int to,
            @Option(
                            names = "--old-metadata",
                            description = "Also put back metadata that came from a URL, and stop fetching it.")
                    boolean oldMetadata,
            @Mixin SeenVersion seen) {
        String path = AdminClient.party(name);
        JsonNode newest = admin().call("GET", path + "/history").path(0);
        sayWhoIsAffected(name);
        JsonNode party = admin().call(
                        "POST",
                        path + "/rollback?to=" + to + "&from=" + seen.or(newest) + "&oldMetadata=" + oldMetadata);
        context.print(json, party, () -> {
            JsonNode made = admin().call("GET", path + "/history").path(0);
            (made.path("version").equals(newest.path("version"))
                            ? List.of("Nothing had to change.")
                            : PartyFormatter.change(made))
                    .forEach(context::print);
            PartyFormatter.saved(party).forEach(context::print);
        });
    }

    @Command(description = "Prints our metadata, for it to register.")
    void metadata(@Parameters(paramLabel = "NAME") String name) {
        context.print(admin().text(pathOf(name) + "/our-metadata"));
    }

    @Command(
            description =
                    "Lists all that is wrong with its metadata, and tries to reach it over IPv6 and IPv4. Exits 1 on an error.")
    int check(
            @Parameters(paramLabel = "SOURCE", arity = "1..2", description = SOURCE + " Or a registered name.")
                    List<String> sources,
            @Option(names = "--offline", description = "Contact none of its endpoints.") boolean offline,
            @Option(names = "--proxy", paramLabel = "URL", description = "Fetch a URL through this proxy.") @Nullable
                    URI proxy) {
        String first = sources.get(0);
        JsonNode checkup;
        if (first.matches("[a-z0-9][a-z0-9-]*") && Files.notExists(Path.of(first))) {
            checkup = admin().call("POST", pathOf(first) + "/check?offline=" + offline);
        } else if (!target.isGiven()) {
            if (proxy != null && (proxy.getHost() == null || proxy.getPort() > 0xFFFF)) {
                throw new InvalidInput("--proxy must be a URL such as http://proxy.example.org:3128.");
            }
            checkup = new LocalCheck(
                            new Network(AddressRule.ANY, proxy, target.authorities(context), Network.PATIENCE), offline)
                    .of(given("check", sources));
        } else {
            checkup = admin().post("/api/check?offline=" + offline, MetadataFiles.inJson(given("check", sources)));
        }
        print(checkup, PartyFormatter::checkup);
        return checkup.path("findings").findValuesAsString("severity").contains("error") ? 1 : 0;
    }

    @Command(
            description =
                    "Gives a link for one real login, which ends on a report of every check. Exits 1 if that login would fail.")
    int test(@Parameters(paramLabel = "NAME") String name, @Mixin TestLoginOptions run) {
        JsonNode link = admin().call("POST", pathOf(name) + "/test" + run.query());
        Optional<JsonNode> report = run.reportOf(link, admin(), target.authorities(context), context);
        if (report.isEmpty()) {
            context.print(json, link, () -> context.print(Terminal.fill(TestLoginOptions.OPEN_THIS + "{url}", link)));
        }
        report.ifPresent(found -> print(found, PartyFormatter::report));
        return report.map(found -> found.path("passed").asBoolean()).orElse(true) ? 0 : 1;
    }

    private Definition given(String command, List<String> sources) {
        try {
            return PartyOptions.definition(subcommand(spec, command), kind, sources);
        } catch (InvalidInput | InvalidPathException e) {
            throw context.wrongUsage(e.getMessage() + ".");
        }
    }

    private static CommandLine subcommand(CommandLine.Model.CommandSpec of, String name) {
        return Objects.requireNonNull(of.subcommands().get(name));
    }

    private AdminClient admin() {
        return target.admin(context).confirming(consequence -> confirmation.require(consequence, context));
    }

    private JsonNode existing(String name) {
        JsonNode party = admin().call("GET", AdminClient.party(name));
        if (!party.path("kind").asString().equals(kind.key())) {
            throw new CommandFailure(Terminal.fill("{name} is of the kind {kind}. Use 'ciconia {kind}'.", party));
        }
        return party;
    }

    private String pathOf(String name) {
        return AdminClient.party(existing(name).path("name").asString());
    }

    private void printState(JsonNode party) {
        print(party, PartyFormatter::saved);
    }

    private void sayWhoIsAffected(String name) {
        PartyFormatter.affected(admin().call("GET", AdminClient.party(name) + "/partners"))
                .forEach(context::progress);
    }

    private void print(JsonNode answer, Function<JsonNode, List<String>> inWords) {
        context.print(json, answer, () -> inWords.apply(answer).forEach(context::print));
    }
}
