package org.ciconia.devkit.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** One kind of login through one broker, under measurement. */
final class BrokerMeasurement implements AutoCloseable {
    private static final int CLIENTS = 2;
    private static final int CITIZENS = 200;
    private static final int WINDOW = 4;
    private static final double STILL_FALLING = 0.95;

    private final Broker broker;
    private final Driver driver;
    private final IntConsumer login;
    private final ProcessHandle database;
    private final List<Double> own = new ArrayList<>();
    private final List<Double> inDatabase = new ArrayList<>();
    private final List<Double> resident = new ArrayList<>();
    private int warmUpLogins;
    private boolean settled;

    /** @param broker is running already, as two rows may share it */
    BrokerMeasurement(Broker broker, Counterparts others, boolean oidc, ProcessHandle database) throws IOException {
        this.broker = broker;
        this.database = database;
        this.driver = new Driver(broker, others);
        if (oidc) {
            PlayedClient client = driver.client();
            this.login = citizen -> driver.loginAsClient(client, citizen);
        } else {
            this.login = driver::login;
        }
    }

    /** Runs batches until the last four cost about as much as the four before, which shows that the JIT has settled. */
    void warmUp(int batch, int least, int most, Consumer<String> progress) {
        List<Double> costs = new ArrayList<>();
        while (warmUpLogins < most && !(settled && warmUpLogins >= least)) {
            costs.add(costOf(batch));
            warmUpLogins += batch;
            int count = costs.size();
            settled = count >= 2 * WINDOW
                    && BenchResult.median(costs.subList(count - WINDOW, count))
                            > STILL_FALLING * BenchResult.median(costs.subList(count - 2 * WINDOW, count - WINDOW));
            if (count % WINDOW == 0) {
                progress.accept(
                        String.format(Locale.ROOT, "  %6d logins, %.1f ms each", warmUpLogins, costs.get(count - 1)));
            }
        }
    }

    void measure(int batch) throws IOException {
        FamilyCpu used = new FamilyCpu(database);
        own.add(costOf(batch));
        inDatabase.add(used.millis() / batch);
        resident.add(broker.residentMiB());
    }

    /** Times the restarts, so call it with nothing else running. The first may prepare files for the later ones. */
    BenchResult finish(int restarts) throws IOException {
        List<Double> seconds = new ArrayList<>();
        for (int i = 0; i < restarts; i++) {
            seconds.add(broker.start().toMillis() / 1e3);
            broker.close();
        }
        return new BenchResult(
                BenchResult.median(own),
                Collections.min(own),
                Collections.max(own),
                BenchResult.median(inDatabase),
                BenchResult.median(resident),
                seconds.isEmpty() ? null : BenchResult.median(seconds),
                warmUpLogins,
                settled);
    }

    private double costOf(int batch) {
        Duration before = broker.cpu();
        Driver.run(batch, CLIENTS, CITIZENS, login);
        return broker.cpu().minus(before).toNanos() / 1e6 / batch;
    }

    @Override
    public void close() {
        driver.close();
    }
}
