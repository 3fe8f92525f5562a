package org.ciconia.loadtest.burst;

import static java.util.Objects.requireNonNullElse;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.timeout.ReadTimeoutHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Statistics;
import org.ciconia.loadtest.measure.Failures;
import org.ciconia.loadtest.measure.FreshTls;
import org.ciconia.loadtest.measure.GeneratorLimit;
import org.ciconia.loadtest.measure.Usage;
import org.ciconia.loadtest.measure.UsageMeter;
import org.ciconia.loadtest.workload.Hosts;
import org.jspecify.annotations.Nullable;

/** Sends rising bursts of requests to one URL, from one thread as {@code ab} does. */
@SuppressWarnings("FutureReturnValueIgnored") // Each request's outcome arrives through its probe.
public final class Bursts implements AutoCloseable {
    public static final List<Integer> DEFAULT_SIZES =
            List.of(1, 10, 25, 50, 100, 200, 400, 800, 1600, 3200, 6000, 9000, 12_000);

    private static final int REPEATS = 3;
    /** A larger burst has enough requests by itself. */
    private static final int MOST_TO_REPEAT = 1000;

    private static final int WARM_UP_ROUNDS = 30;
    private static final int PATIENCE_SECONDS = 20;

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final URI url;
    private final InetSocketAddress address;
    private final SslContext tls = FreshTls.context();

    public Bursts(URI url, boolean ipv6) throws IOException {
        this.url = url;
        int port = url.getPort() >= 0 ? url.getPort() : url.toURL().getDefaultPort();
        this.address = new InetSocketAddress(
                InetAddress.getAllByName(Hosts.addresses(url.getHost(), ipv6).get(0))[0], port);
    }

    /** The default sizes stop rising once a burst fails. Sizes that the user chose are all sent. */
    public List<Burst> run(List<Integer> sizes, Consumer<Burst> progress) {
        try {
            send(1).get(0).join();
        } catch (CompletionException e) {
            throw new CommandFailure(
                    "the first request to " + url.getHost() + " failed, so no burst was sent: "
                            + causeOf(requireNonNullElse(e.getCause(), e)) + ".",
                    e);
        }
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
            succeeded(send(Math.min(100, Collections.max(sizes))));
        }
        List<Burst> bursts = new ArrayList<>();
        for (int size : sizes) {
            Burst burst = measure(size);
            progress.accept(burst);
            bursts.add(burst);
            if (burst.fails() && sizes.equals(DEFAULT_SIZES)) {
                break;
            }
        }
        return bursts;
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }

    private Burst measure(int size) {
        List<Probe.Times> all = new ArrayList<>();
        List<String> causes = new ArrayList<>();
        List<Usage> usages = new ArrayList<>();
        int repeats = size > MOST_TO_REPEAT ? 1 : REPEATS;
        for (int repeat = 0; repeat < repeats; repeat++) {
            UsageMeter watch = new UsageMeter(List.of());
            List<CompletableFuture<Probe.Times>> sent = send(size);
            awaitMost(sent);
            usages.add(watch.stop(false));
            all.addAll(succeeded(sent));
            sent.stream()
                    .filter(CompletableFuture::isCompletedExceptionally)
                    .forEach(failed -> causes.add(
                            failed.handle((times, cause) -> causeOf(cause)).join()));
        }
        String cause = causes.stream()
                .distinct()
                .max(Comparator.comparingInt(one -> Collections.frequency(causes, one)))
                .orElse(null);
        boolean busy = Statistics.median(usages.stream().mapToDouble(Usage::busiestLoop)) > GeneratorLimit.BUSY_LOOP;
        return new Burst(
                size,
                meanMs(all, Probe.Times::done),
                meanMs(all, Probe.Times::connected),
                meanMs(all, times -> times.firstByte() - times.connected()),
                meanMs(all, times -> times.done() - times.connected()),
                repeats * size,
                causes.size(),
                cause,
                causes.stream().anyMatch(GeneratorLimit::isShortage) || (busy && !Burst.isTargetsWord(cause)),
                Statistics.median(usages.stream().mapToDouble(Usage::machineBusy)));
    }

    /** The generator idles while a few stragglers wait, which would hide how busy it was. */
    private static void awaitMost(List<CompletableFuture<Probe.Times>> sent) {
        AtomicInteger left = new AtomicInteger(sent.size() - sent.size() / 10);
        CompletableFuture<Boolean> most = new CompletableFuture<>();
        sent.forEach(times -> times.whenComplete((any, cause) -> {
            if (left.decrementAndGet() == 0) {
                most.complete(true);
            }
        }));
        most.join();
    }

    private static String causeOf(Throwable thrown) {
        String message = String.valueOf(thrown.getMessage());
        return message.startsWith("HTTP ") ? message : Failures.nameOf(thrown);
    }

    private static @Nullable Double meanMs(List<Probe.Times> all, ToDoubleFunction<Probe.Times> part) {
        return all.isEmpty() ? null : 1000 * all.stream().mapToDouble(part).sum() / all.size();
    }

    private static List<Probe.Times> succeeded(List<CompletableFuture<Probe.Times>> sent) {
        return sent.stream()
                .flatMap(times -> times.thenApply(Stream::of)
                        .exceptionally(cause -> Stream.empty())
                        .join())
                .toList();
    }

    private List<CompletableFuture<Probe.Times>> send(int size) {
        long began = System.nanoTime();
        return Stream.generate(() -> open(new Probe(url, began))).limit(size).toList();
    }

    private CompletableFuture<Probe.Times> open(Probe probe) {
        new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .handler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        if (url.getScheme().equals("https")) {
                            channel.pipeline()
                                    .addLast(tls.newHandler(
                                            channel.alloc(),
                                            url.getHost().replaceAll("[\\[\\]]", ""),
                                            address.getPort()));
                        }
                        channel.pipeline()
                                .addLast(new ReadTimeoutHandler(PATIENCE_SECONDS), new HttpClientCodec(), probe);
                    }
                })
                .connect(address)
                .addListener(connecting -> {
                    if (!connecting.isSuccess()) {
                        probe.times().completeExceptionally(connecting.cause());
                    }
                });
        return probe.times().orTimeout(2L * PATIENCE_SECONDS, TimeUnit.SECONDS);
    }
}
