package org.ciconia.cli.node;

import java.util.stream.Stream;
import org.ciconia.cli.registry.ServerOptions;
import org.ciconia.command.Subcommand;
import org.ciconia.command.Terminal;
import org.ciconia.command.node.AdminClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "token",
        description = "Issues, lists and revokes named admin tokens, so that each change shows who made it.")
public final class TokenCommand extends Subcommand.WithJson {
    @Mixin
    private ServerOptions target;

    @Command(description = "Prints a new token. It is shown only this once.")
    void create(@Parameters(paramLabel = "NAME") String name) {
        print(call("POST", name), "{token}");
    }

    @Command(description = "Ends a token, and the console sessions that it opened.")
    void revoke(@Parameters(paramLabel = "NAME") String name) {
        print(call("DELETE", name), "The token {revoked} is revoked.");
    }

    @Command(description = "Lists their names.")
    void list() {
        JsonNode tokens = target.admin(context).call("GET", "/api/tokens");
        if (tokens.isEmpty() && !json) {
            context.print("There is no named token. 'ciconia token create NAME' issues one.");
        } else {
            print(tokens, "{name}  made {madeAt}");
        }
    }

    private JsonNode call(String method, String name) {
        return target.admin(context).call(method, "/api/tokens/" + AdminClient.escaped(name));
    }

    private void print(JsonNode answer, String line) {
        Stream<JsonNode> all = answer.isArray() ? answer.valueStream() : Stream.of(answer);
        context.print(json, answer, () -> all.forEach(one -> context.print(Terminal.fill(line, one))));
    }
}
