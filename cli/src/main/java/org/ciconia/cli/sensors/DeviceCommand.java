package org.ciconia.cli.sensors;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.command.Confirmation;
import org.ciconia.command.Subcommand;
import org.ciconia.command.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "device", description = "Adds, lists and revokes stations and motes.")
final class DeviceCommand extends Subcommand.WithJson {
    @Mixin
    private SensorsServer server;

    @Mixin
    private Confirmation confirmation;

    enum Kind {
        STATION,
        MOTE
    }

    @Command(description = "Adds a device and prints its key, which is shown only this once.")
    void add(
            @Parameters(paramLabel = "MAC") String mac,
            @Option(names = "--kind", required = true, paramLabel = "KIND", description = "station or mote.") Kind kind,
            @Option(names = "--name", paramLabel = "TEXT", description = "What readers see, such as the room.")
                    @Nullable
                    String name) {
        Map<String, String> device = new HashMap<>(Map.of("mac", mac, "kind", kind.name()));
        if (name != null) {
            device.put("name", name);
        }
        JsonNode added = server.admin(context).post(SensorsServer.DEVICES, device);
        context.progress(Terminal.fill("The {kind} {mac} is added. Its key is shown only this once.", added));
        context.print(json, added, () -> context.print(Terminal.text(added.path("key"))));
        context.requireAllPrinted();
    }

    @Command(description = "Lists the devices with their sensors, and what each station's agent reports.")
    void list() {
        JsonNode devices = server.admin(context).call("GET", SensorsServer.DEVICES);
        context.print(json, devices, () -> {
            if (devices.isEmpty()) {
                context.print("There is no device. 'ciconia sensors device add MAC --kind mote' adds one.");
            }
            devices.forEach(this::describe);
        });
    }

    @Command(description = "Ends a device's key at once. Its readings stay.")
    void revoke(@Parameters(paramLabel = "MAC") String mac) {
        JsonNode revoked = server.admin(context)
                .confirming(consequence -> confirmation.require(consequence, context))
                .call("DELETE", SensorsServer.device(mac, context) + "/key");
        context.print(
                json, revoked, () -> context.print(Terminal.fill("The key of {kind} {mac} is revoked.", revoked)));
    }

    private void describe(JsonNode device) {
        context.print(String.format(
                "%-16s  %-7s  %-8s  %s",
                Stream.of("mac", "kind", "state", "name")
                        .map(field -> Terminal.text(device.path(field)))
                        .toArray()));
        if (!device.path("sensors").isEmpty()) {
            context.print(Terminal.fill("  sensors: {sensors}", device));
        }
        if (device.hasNonNull("lastSeen")) {
            context.print(Terminal.fill("  last heard: {lastSeen}", device));
        }
        if (device.hasNonNull("agent")) {
            context.print(Terminal.fill(
                    "  port open: {portOpen}; mode: {mode}; lines read: {lines}; skipped as noise: {noise}",
                    device.path("agent")));
            context.print(Terminal.fill("  summaries waiting: {waiting}; set aside: {setAside}", device.path("agent")));
            if (device.path("agent").hasNonNull("trouble")) {
                context.print(Terminal.fill("  trouble: {trouble}", device.path("agent")));
            }
        }
    }
}
