package org.ciconia.sensors.ingest;

import java.time.Clock;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.device.Directory;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.device.Quantity;
import org.ciconia.sensors.readings.Readings;
import org.ciconia.sensors.senml.SenmlFormat;
import org.ciconia.sensors.senml.SenmlPack;
import org.eclipse.californium.core.coap.LinkFormat;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** What a mote can do, whether it comes by CoAP or by HTTP. */
@Component
public final class Motes {
    public static final int MOST_BYTES = 16 * 1024;

    private final Readings readings;
    private final TransactionTemplate transaction;
    private final Directory directory;
    private final Clock clock;

    /** @param moments for how many seconds the pack had values */
    public record Taken(int moments, int ignored) {}

    Motes(DataSource database, Readings readings, Directory directory, Clock clock) {
        this.readings = readings;
        transaction = new TransactionTemplate(new DataSourceTransactionManager(database));
        this.directory = directory;
        this.clock = clock;
    }

    /** Stores all of the pack or none. */
    public Taken push(Mac mote, byte[] body, SenmlFormat format) {
        Instant now = clock.instant();
        MotePack pack = MotePack.of(mote, SenmlPack.resolve(body, format, now), now);
        transaction.executeWithoutResult(status -> {
            readings.addReadings(mote.text(), pack.readings());
            directory.heardMote(mote, pack.sensors());
        });
        return new Taken(pack.readings().size(), pack.ignored());
    }

    /** @param links the mote's resources in the link format of RFC 6690 */
    public void register(Mac mote, String links) {
        Set<Quantity> sensors = LinkFormat.parse(links).stream()
                .flatMap(link ->
                        Stream.concat(link.getAttributes().getResourceTypes().stream(), Stream.of(link.getURI())))
                .flatMap(name -> Quantity.named(name.substring(name.lastIndexOf('/') + 1)).stream())
                .collect(Collectors.toSet());
        InvalidInput.unless(
                !sensors.isEmpty(), "No link names a sensor. Send links such as </temperature>,</humidity>,</light>.");
        directory.register(mote, sensors);
    }

    public void renew(Mac mote) {
        directory.heardMote(mote, Set.of());
    }

    /** The mote's sensors as links. */
    public String registration(Mac mote) {
        return directory.require(mote).sensors().stream()
                .map(sensor -> "</" + sensor + ">;rt=\"" + sensor + "\"")
                .collect(Collectors.joining(","));
    }
}
