package org.ciconia.cli.registry;

import java.util.concurrent.Callable;
import org.ciconia.command.Subcommand;
import org.ciconia.command.Terminal;
import org.ciconia.command.node.AdminClient;
import org.ciconia.devkit.demo.Server;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "fault",
        description = "Makes a mock IdP misbehave until it is told 'none'. With no arguments, lists how each behaves.")
public final class FaultCommand extends Subcommand.WithJson implements Callable<Integer> {
    @Mixin
    private ServerOptions target;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "IDP",
            description = "The mock IdP's path, such as es, or wallet.")
    private @Nullable String idp;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "FAULT",
            description =
                    "wrong-key, skewed-clock, expired, wrong-audience, low-level, missing-attribute, replayed, slow or none. In SAML also unencrypted. In OpenID Connect also wrong-nonce, wrong-issuer, wrong-userinfo, alg-none and changed-key. The test wallet has faults of its own, which its page lists.")
    private @Nullable String fault;

    @Override
    public Integer call() {
        if (idp != null && fault == null) {
            throw context.wrongUsage("name the fault too, or 'none'.");
        }
        AdminClient admin = target.adminOr(Server.IDP_MOCK, context);
        JsonNode faults = idp == null || fault == null
                ? admin.call("GET", "/api/faults")
                : admin.call("PUT", "/api/faults/" + AdminClient.escaped(idp) + "?fault=" + AdminClient.escaped(fault));
        context.print(
                json,
                faults,
                () -> faults.forEachEntry(
                        (name, behaviour) -> context.print("%-6s %s".formatted(name, Terminal.text(behaviour)))));
        return 0;
    }
}
