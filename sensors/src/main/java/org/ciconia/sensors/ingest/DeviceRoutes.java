package org.ciconia.sensors.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.device.Device;
import org.ciconia.sensors.device.DeviceKeys;
import org.ciconia.sensors.device.Kind;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.senml.SenmlFormat;
import org.ciconia.sensors.station.Receipt;
import org.ciconia.sensors.station.Report;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The routes by which devices push over HTTP, each with its own key as a bearer token. */
@RestController
@RequestMapping("/devices/{mac}")
final class DeviceRoutes {
    private static final String LINKS = "application/link-format";

    private final DeviceKeys keys;
    private final Motes motes;
    private final Stations stations;

    DeviceRoutes(DeviceKeys keys, Motes motes, Stations stations) {
        this.keys = keys;
        this.motes = motes;
        this.stations = stations;
    }

    @PostMapping("/readings")
    Motes.Taken readings(@PathVariable String mac, HttpServletRequest request) throws IOException {
        Mac mote = sender(mac, Kind.MOTE, request);
        SenmlFormat format = SenmlFormat.ofMediaType(Bodies.mediaType(request))
                .orElseThrow(() -> new InvalidInput(
                        "media-type", "Content-Type must be application/senml+json or application/senml+cbor."));
        return motes.push(mote, Bodies.bytes(request, Motes.MOST_BYTES), format);
    }

    @PostMapping("/sensors")
    ResponseEntity<String> register(@PathVariable String mac, HttpServletRequest request) throws IOException {
        Mac mote = sender(mac, Kind.MOTE, request);
        if (!Bodies.mediaType(request).equals(LINKS)) {
            throw new InvalidInput("media-type", "Content-Type must be " + LINKS + ".");
        }
        motes.register(mote, new String(Bodies.bytes(request, Motes.MOST_BYTES), UTF_8));
        return links(mote);
    }

    @GetMapping("/sensors")
    ResponseEntity<String> registration(@PathVariable String mac, HttpServletRequest request) {
        return links(sender(mac, Kind.MOTE, request));
    }

    @PostMapping("/report")
    Receipt report(@PathVariable String mac, HttpServletRequest request) throws IOException {
        Mac station = sender(mac, Kind.STATION, request);
        return stations.take(station, Bodies.as(Report.class, Bodies.json(request, Stations.MOST_BYTES)));
    }

    private ResponseEntity<String> links(Mac mote) {
        return ResponseEntity.ok().header("Content-Type", LINKS).body(motes.registration(mote));
    }

    private Mac sender(String typed, Kind kind, HttpServletRequest request) {
        Device device = Mac.parse(typed)
                .flatMap(mac -> keys.holder(mac, DeviceKeys.hash(Bodies.bearer(request))))
                .orElseThrow(() -> new InvalidInput(
                        "unauthorized", "No device has this mac and this key. Send the key as a bearer token."));
        if (device.kind() != kind) {
            throw new InvalidInput("forbidden", "This route is for a " + kind.word() + ".");
        }
        return device.mac();
    }
}
