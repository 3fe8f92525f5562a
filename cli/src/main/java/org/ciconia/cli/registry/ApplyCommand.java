package org.ciconia.cli.registry;

import java.io.ByteArrayInputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.ciconia.command.Confirmation;
import org.ciconia.command.Subcommand;
import org.ciconia.command.Terminal;
import org.ciconia.common.CommandFailure;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.SecretSettings;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.saml.metadata.MetadataReader;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Command(
        name = "apply",
        description = "Makes each party in a YAML file exactly as it is described there: all of them, or none.")
public final class ApplyCommand extends Subcommand.WithJson implements Callable<Integer> {
    @Mixin
    private ServerOptions target;

    @Mixin
    private Confirmation confirmation;

    @Parameters(paramLabel = "FILE", description = "A list under 'parties'. Paths start at its folder.")
    private Path file;

    @Option(names = "--dry-run", description = "Say what would change, and change nothing.")
    private boolean dryRun;

    @Option(
            names = "--prune",
            description = "Remove the parties that neither this file nor the server's settings list.")
    private boolean prune;

    @Override
    public Integer call() {
        JsonNode effects = target.admin(context)
                .confirming(consequence -> {
                    if (dryRun) {
                        context.progress("This needs --yes. " + consequence);
                    } else {
                        confirmation.require(consequence, context);
                    }
                })
                .post("/api/apply?dryRun=" + dryRun + "&prune=" + prune, read());
        context.print(json, effects, () -> {
            effects.forEach(effect -> context.print(Terminal.fill(
                    effect.path("fields").isEmpty() ? "{action} {name}" : "{action} {name}: {fields}", effect)));
            context.print(dryRun ? "This was a dry run, so nothing was changed." : "Applied.");
        });
        return 0;
    }

    private List<Map<String, Object>> read() {
        List<Definition> parties = new ArrayList<>();
        for (Object entry : entries()) {
            try {
                if (!(entry instanceof Map<?, ?> fields)) {
                    throw new InvalidInput("it must have settings such as 'name: ...'");
                }
                Map<String, Object> named = new LinkedHashMap<>();
                fields.forEach((key, value) -> named.put(String.valueOf(key), value));
                // A client's metadata may be written out in place.
                named.computeIfPresent(
                        Field.METADATA.key(),
                        (key, value) ->
                                value instanceof Map ? JsonMapper.shared().writeValueAsString(value) : value);
                Path folder = file.resolveSibling("");
                parties.add(
                        PartyOptions.withFilesRead(Definition.of(SecretSettings.withFilesRead(named, folder)), folder));
            } catch (InvalidInput | InvalidPathException | JacksonException e) {
                throw new CommandFailure(file + ", party " + (parties.size() + 1) + ": " + e.getMessage() + ".", e);
            }
        }
        return MetadataFiles.inJson(parties);
    }

    private List<?> entries() {
        byte[] content = PartyOptions.bytesOf(file.toString(), Path.of(""));
        try {
            Object all = yaml().load(new ByteArrayInputStream(content));
            if ((all instanceof Map<?, ?> top && top.size() == 1 ? top.get("parties") : all)
                    instanceof List<?> entries) {
                return entries;
            }
            throw new CommandFailure(file + " must hold a list under 'parties', and nothing else.");
        } catch (YAMLException | IllegalArgumentException e) {
            throw new CommandFailure(file + " is not valid YAML: " + e.getMessage(), e);
        }
    }

    /** Values stay as typed. YAML would otherwise read NO, the code of Norway, as false. */
    private static Yaml yaml() {
        LoaderOptions options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        options.setCodePointLimit(MetadataReader.MOST_BYTES);
        return new Yaml(
                new SafeConstructor(options),
                new Representer(new DumperOptions()),
                new DumperOptions(),
                options,
                new Resolver() {
                    @Override
                    protected void addImplicitResolvers() {
                        addImplicitResolver(Tag.MERGE, MERGE, "<");
                        addImplicitResolver(Tag.NULL, NULL, "~nN\0");
                    }
                });
    }
}
