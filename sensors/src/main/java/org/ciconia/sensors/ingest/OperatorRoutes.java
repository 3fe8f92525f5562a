package org.ciconia.sensors.ingest;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.device.DeviceKeys;
import org.ciconia.sensors.device.Directory;
import org.ciconia.sensors.device.Kind;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.settings.SensorSettings;
import org.ciconia.sensors.ultimeter.StationCommand;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The routes behind {@code ciconia sensors}. Only the admin token opens them. */
@RestController
@RequestMapping("/admin/devices")
final class OperatorRoutes {
    private static final int MOST_BYTES = 4096;

    private final DeviceKeys keys;
    private final Directory directory;
    private final CommandQueue commands;
    private final String tokenHash;

    record NewDevice(String mac, String kind, @Nullable String name) {}

    OperatorRoutes(
            DeviceKeys keys,
            Directory directory,
            CommandQueue commands,
            DeviceSettings settings,
            SensorSettings server) {
        this.keys = keys;
        this.directory = directory;
        this.commands = commands;
        Path token = settings.adminTokenFile(server);
        SecretFiles.createIfAbsent(token);
        tokenHash = DeviceKeys.hash(SecretFiles.read(token));
    }

    @GetMapping
    List<Directory.Entry> list(HttpServletRequest request) {
        requireOperator(request);
        return directory.all();
    }

    @PostMapping
    ResponseEntity<Map<String, String>> add(HttpServletRequest request) throws IOException {
        requireOperator(request);
        NewDevice device = Bodies.as(NewDevice.class, Bodies.json(request, MOST_BYTES));
        Mac mac = new Mac(Objects.toString(device.mac(), ""));
        Kind kind = Kind.of(device.kind());
        return ResponseEntity.status(HttpStatus.CREATED)
                .header("Cache-Control", "no-store")
                .body(Map.of("mac", mac.text(), "kind", kind.word(), "key", keys.add(mac, kind, device.name())));
    }

    @DeleteMapping("/{mac}/key")
    Directory.Entry revoke(@PathVariable String mac, HttpServletRequest request) {
        requireOperator(request);
        Mac device = new Mac(mac);
        Directory.Entry entry = withKey(device);
        if (!"true".equals(request.getParameter("confirm"))) {
            throw new InvalidInput(
                    InvalidInput.CONFIRMATION_NEEDED,
                    "The " + entry.kind() + " " + device + " (" + entry.name()
                            + ") will be refused until a new key is put on it. Its readings stay.");
        }
        keys.revoke(device);
        return directory.require(device);
    }

    @PostMapping("/{mac}/commands")
    CommandQueue.Entry command(@PathVariable String mac, HttpServletRequest request) throws IOException {
        requireOperator(request);
        Mac station = new Mac(mac);
        InvalidInput.unless(Kind.of(withKey(station).kind()) == Kind.STATION, "Device " + station + " is no station.");
        StationCommand command = StationCommand.named(
                        Bodies.json(request, MOST_BYTES).path("command").asString(""))
                .orElseThrow(() -> new InvalidInput("A station takes only logger-mode, modem-mode and set-clock."));
        return commands.add(station, command);
    }

    @GetMapping("/{mac}/commands")
    List<CommandQueue.Entry> commands(@PathVariable String mac, HttpServletRequest request) {
        requireOperator(request);
        return commands.latest(new Mac(directory.require(new Mac(mac)).mac()));
    }

    private Directory.Entry withKey(Mac mac) {
        Directory.Entry entry = directory.require(mac);
        InvalidInput.unless(entry.hasKey(), "Device " + mac + " has no key, as it is " + entry.state() + ".");
        return entry;
    }

    private void requireOperator(HttpServletRequest request) {
        if (!DeviceKeys.hash(Bodies.bearer(request)).equals(tokenHash)) {
            throw new InvalidInput("unauthorized", "This needs the sensors server's admin token.");
        }
    }
}
