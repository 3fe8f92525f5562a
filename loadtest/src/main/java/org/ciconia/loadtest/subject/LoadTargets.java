package org.ciconia.loadtest.subject;

import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Loopback;
import org.ciconia.devkit.demo.Apache;
import org.ciconia.devkit.tier.Cores;
import org.ciconia.devkit.tier.NodeTier;
import org.ciconia.devkit.tier.PortalTier;
import org.ciconia.loadtest.knee.Format;
import org.ciconia.loadtest.measure.Conditions;
import org.ciconia.loadtest.measure.CpuMeter;
import org.ciconia.loadtest.measure.MetricsCpu;
import org.ciconia.loadtest.measure.ProcessCpu;
import org.ciconia.loadtest.measure.Usage;
import org.ciconia.loadtest.options.KitOptions;
import org.ciconia.loadtest.options.Parsers;
import org.ciconia.loadtest.workload.DescribedLogin;
import org.ciconia.loadtest.workload.Fetch;
import org.ciconia.loadtest.workload.Hosts;
import org.ciconia.loadtest.workload.OidcLogin;
import org.ciconia.loadtest.workload.WalletLogin;
import org.ciconia.loadtest.workload.WholeLogin;
import org.ciconia.loadtest.workload.Workload;

/** Reads which workload is wanted. Nothing is started until all options have been checked. */
public final class LoadTargets {
    private static final String LOGIN = "login";
    private static final String OIDC = "oidc";
    private static final String WALLET = "wallet";
    private static final String REQUEST = "request";
    private static final String DEMO_CLIENT = "demo-client.json";
    public static final String TIER = "tier-";
    public static final String WORKLOAD = "Workload";

    /**
     * @param kind the value of knee.workload
     * @param hasPage whether there will be a page to send bursts to
     * @param ipv6 whether IPv6 is the family to use if the user names none
     */
    public record Choice(String kind, boolean hasPage, boolean ipv6, Hosts hosts, Supplier<LoadTarget> start) {}

    private final KitOptions given;
    private final Clock clock;
    private final Path scratch;

    public LoadTargets(KitOptions given, Path scratch, Clock clock) {
        this.given = given;
        this.clock = clock;
        this.scratch = scratch;
    }

    public Choice choose() {
        if (given.has("tier")) {
            return tier(given.read("tier", Parsers.oneOf(NodeTier.NAME, PortalTier.NAME, Apache.NAME))
                    .orElseThrow());
        }
        String implied = given.has("login")
                ? "saml"
                : given.has("client") ? OIDC : !given.has("url") ? LOGIN : given.has("bursts") ? "bursts" : "url";
        String kind = given.read("workload", Parsers.oneOf(LOGIN, OIDC, WALLET, "url", "bursts", "saml", "known"))
                .orElse(implied);
        return switch (kind) {
            case LOGIN, OIDC, WALLET -> login(kind);
            case "saml" -> describedLogin();
            case "known" -> knownServer();
            default -> {
                URI url = given.require("url", Parsers::url, "knee.workload=" + kind);
                yield running(kind, REQUEST, new Fetch(url, ""), url, "GET");
            }
        };
    }

    private List<WholeLogin.Citizen> citizens(String kind, Optional<Path> file) {
        List<String> usual =
                kind.equals(WALLET) ? List.of(Federation.WALLET_COUNTRY) : file.isPresent() ? List.of() : List.of("ES");
        List<String> countries = given.read(
                        "countries", text -> Parsers.list(text.toUpperCase(Locale.ROOT), Function.identity()))
                .orElse(usual);
        List<WholeLogin.Citizen> citizens =
                WholeLogin.citizensIn(file.orElseGet(() -> Federation.demoFile("citizens.yml")), countries);
        return kind.equals(WALLET)
                ? citizens.stream().map(citizen -> citizen.choosing(WALLET)).toList()
                : citizens;
    }

    private Choice login(String kind) {
        boolean oidc = kind.equals(OIDC);
        boolean wallet = kind.equals(WALLET);
        Optional<Path> file = given.path("citizens");
        List<WholeLogin.Citizen> citizens = citizens(kind, file);
        Function<URI, Workload> atPortal =
                start -> wallet ? new WalletLogin(new WholeLogin(start, citizens)) : new WholeLogin(start, citizens);
        List<String> used = citizens.stream()
                .map(WholeLogin.Citizen::country)
                .distinct()
                .sorted()
                .toList();
        String description = (oidc ? "OpenID Connect logins of " : wallet ? "Wallet logins of " : "Whole logins of ")
                + citizens.size() + " invented citizens from " + String.join(", ", used);
        Optional<URI> target = given.read("target", Parsers::url);
        if (target.isPresent() && oidc) {
            OidcLogin.Client client =
                    OidcLogin.Client.in(given.path("client").orElseGet(() -> Federation.demoFile(DEMO_CLIENT)));
            return running(
                    kind, LOGIN, new OidcLogin(target.get(), client, citizens), target.get(), description + ", at");
        }
        if (target.isPresent()) {
            URI start = target.get().getPath().length() > 1
                    ? target.get()
                    : target.get().resolve("/login");
            return running(kind, LOGIN, atPortal.apply(start), start, description + ", from");
        }
        List<String> served = wallet ? List.of(Federation.WALLET_COUNTRY) : Federation.COUNTRIES;
        if (!served.containsAll(used)) {
            throw new CommandFailure("the demo signs in citizens of " + served + ", not of all of " + used
                    + ". Choose with knee.countries.");
        }
        Federation federation = new Federation(scratch, given.read("apache", Parsers::yes), file, wallet);
        return new Choice(
                kind,
                federation.hasApache(),
                Loopback.hasIpv6(),
                new Hosts(Set.of()),
                () -> oidc
                        ? federation.start(
                                "node-de",
                                node -> new OidcLogin(
                                        node, OidcLogin.Client.in(Federation.demoFile(DEMO_CLIENT)), citizens),
                                description)
                        : federation.start("portal", portal -> atPortal.apply(portal.resolve("/login")), description));
    }

    private Choice tier(String kind) {
        boolean apacheAlone = kind.equals(Apache.NAME);
        boolean apache = apacheAlone || given.read("apache", Parsers::yes).orElseGet(Federation::isApacheInstalled);
        if (apache) {
            Apache.find();
        }
        LoneTier tier = new LoneTier(
                kind,
                scratch.resolveSibling(TIER + scratch.getFileName()),
                apache,
                Cores.divide(given.read("cores", Parsers.count(4096))),
                clock);
        return new Choice(TIER + kind, apacheAlone, Loopback.hasIpv6(), new Hosts(Set.of()), tier::start);
    }

    private Choice describedLogin() {
        Path file = given.path(LOGIN).orElseThrow(() -> new CommandFailure("knee.workload=saml needs knee.login."));
        DescribedLogin login = new DescribedLogin(file, given.path("citizens"));
        return running("saml", LOGIN, login, login.start(), "The login in " + file.getFileName() + ", from");
    }

    private Choice knownServer() {
        int workers = given.read("workers", Parsers.count(10_000)).orElse(4);
        double service = given.read("service", Parsers.seconds(0.001, 5)).orElse(0.04);
        double pause = given.read("pause", Parsers.seconds(0.001, 5)).orElse(0.0);
        Hosts hosts = new Hosts(Set.of());
        String description = "The kit's own server: " + workers + " workers at " + Format.time(service)
                + " each, so a capacity of " + Format.rate(workers / service)
                + (pause > 0 ? " between pauses of " + Format.time(pause) + " every 10 s" : "");
        return new Choice("known", false, Loopback.hasIpv6(), hosts, () -> {
            int port = Federation.freePorts();
            CpuMeter meter = new ProcessCpu("known-server", KnownServer.launch(port, workers, service, pause));
            return new LoadTarget(
                    REQUEST,
                    new Fetch(URI.create("http://localhost:" + port + "/"), ""),
                    hosts,
                    Map.of(port, meter.name()),
                    List.of(meter),
                    null,
                    Conditions.SHARED,
                    Map.of(WORKLOAD, description));
        });
    }

    private Choice running(String kind, String unit, Workload workload, URI start, String description) {
        Set<String> named = new HashSet<>(given.read("hosts", text -> Parsers.list(text, Function.identity()))
                .orElse(List.of()));
        named.add(start.getHost());
        Hosts hosts = new Hosts(named);
        given.path("ca").ifPresent(TrustStore::trustOnly);
        List<MetricsCpu> meters = metrics();
        boolean shared = given.read("shared-cores", Parsers::yes).orElseGet(() -> Hosts.isThisMachine(start.getHost()));
        String place = start.getScheme() + "://" + start.getRawAuthority() + start.getRawPath();
        return new Choice(kind, kind.equals("bursts"), !Hosts.isIpv4Literal(start.getHost()), hosts, () -> {
            meters.forEach(MetricsCpu::requireReadable);
            return new LoadTarget(
                    unit,
                    workload,
                    hosts,
                    Map.of(),
                    List.copyOf(meters),
                    kind.equals("bursts") ? start : null,
                    shared ? Conditions.SHARED : Conditions.ELSEWHERE,
                    Map.of(WORKLOAD, description + " " + place));
        });
    }

    private List<MetricsCpu> metrics() {
        List<String[]> named = given.read(
                        "metrics",
                        text -> Parsers.list(text, item -> {
                            Parsers.expect(
                                    item.matches("[\\w.-]+=https?://.+") && !item.startsWith(Usage.GENERATOR + "="),
                                    "NAME=URL",
                                    item);
                            return item.split("=", 2);
                        }))
                .orElse(List.of());
        List<Path> tokens = named.isEmpty() ? List.of() : given.paths("token");
        if (tokens.size() > 1 && tokens.size() != named.size()) {
            throw new CommandFailure("knee.token must name one file, or one for each of knee.metrics.");
        }
        return IntStream.range(0, named.size())
                .mapToObj(i -> new MetricsCpu(
                        named.get(i)[0],
                        Parsers.url(named.get(i)[1]),
                        tokens.isEmpty() ? null : tokens.get(i % tokens.size())))
                .toList();
    }
}
