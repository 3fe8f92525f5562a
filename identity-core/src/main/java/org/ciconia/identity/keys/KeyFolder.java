package org.ciconia.identity.keys;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProviderException;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.KeyStores;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.identity.problem.InvalidInput;

/** Keys named like {@code signing-2}, each in a file, and {@code stages.properties}, which says how far each has come. */
public record KeyFolder(Path folder, Clock clock) {
    private static final Pattern NAME = Pattern.compile("(signing|encryption|metadata|access)-\\d{1,6}");

    public KeyFolder(Path folder) {
        this(folder, Clock.systemUTC());
    }

    public record Key(String name, Purpose purpose, Stage stage) {}

    public List<Key> list() {
        Properties stages = new Properties();
        try {
            stages.load(new StringReader(stagesText()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return stages.stringPropertyNames().stream()
                .map(name -> parsed(name, stages.getProperty(name)))
                .sorted(Comparator.comparing(Key::purpose)
                        .thenComparing(Key::stage)
                        .thenComparing(Key::name))
                .toList();
    }

    public KeyRing ring() {
        List<Key> keys = list();
        List<Credential> signing = read(keys, Purpose.SIGNING, Stage.ACTIVE, Stage.PREVIOUS, Stage.PUBLISHED);
        if (signing.isEmpty()) {
            throw new InvalidInput(folder + " has no active signing key. Make one with 'ciconia keys create signing'");
        }
        return new KeyRing(
                signing,
                read(keys, Purpose.ENCRYPTION, Stage.ACTIVE, Stage.PUBLISHED),
                read(keys, Purpose.ENCRYPTION, Stage.PREVIOUS),
                read(keys, Purpose.METADATA, Stage.ACTIVE).stream().findFirst().orElse(null),
                read(keys, Purpose.ACCESS, Stage.ACTIVE).stream().findFirst().orElse(null));
    }

    public Credential read(String name) {
        return readFile(named(name).name());
    }

    public String nextName(Purpose purpose) {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> purpose.key() + "-" + number)
                .filter(name -> Files.notExists(pem(name))
                        && list().stream().noneMatch(key -> key.name().equals(name)))
                .findFirst()
                .orElseThrow();
    }

    /** Adds a key. The first key for a purpose becomes active at once, but an access key only once it is certified. */
    public Key add(Purpose purpose, Function<String, Credential> maker) {
        String name = nextName(purpose);
        Credential made = maker.apply(name);
        if (purpose == Purpose.ACCESS && isSelfSigned(made)) {
            AccessCertificates.requireOnP256(made);
        } else if (purpose == Purpose.ACCESS) {
            requireFitForAccess(made);
        }
        made.write(pem(name));
        return enter(name, purpose);
    }

    public Key addFirst(Purpose purpose, Function<String, Credential> maker) {
        return list().stream()
                .filter(key -> key.purpose() == purpose)
                .findFirst()
                .orElseGet(() -> add(purpose, maker));
    }

    /** @param description the content of a .pkcs11 file */
    public Key addOnToken(Purpose purpose, String description) {
        if (purpose == Purpose.ENCRYPTION) {
            throw new InvalidInput("a key on a token can only sign, as Java cannot use RSA-OAEP through PKCS#11");
        }
        String name = nextName(purpose);
        SecretFiles.write(folder.resolve(name + KeyStores.PKCS11), description);
        return enter(name, purpose);
    }

    public Key certify(String name, Path chain) {
        Credential key = read(name);
        if (key.token() != null) {
            throw new InvalidInput(name + " is on a token. Import its chain there, with the token's own tool");
        }
        Credential certified = key.certifiedBy(Pem.certificates(chain), chain);
        Key before = named(name);
        if (before.purpose() != Purpose.ACCESS) {
            // The authority has not certified a twin, so it goes, unless partners may be encrypting to it.
            boolean inUse = before.purpose() == Purpose.ENCRYPTION && before.stage() != Stage.NEW;
            return replace(name, inUse ? certified.withTwin(key.twin()) : certified);
        }
        requireFitForAccess(certified);
        if (before.stage() == Stage.ACTIVE) {
            AccessCertificates.requireBegun(certified, clock.instant());
        }
        Key after = replace(name, certified);
        return after.stage() == Stage.NEW && isFirstInUse(after) ? set(after, Stage.ACTIVE) : after;
    }

    /** @throws InvalidInput if wallets would refuse it, however long we wait */
    public void requireFitForAccess(Credential key) {
        AccessCertificates.requireUnexpired(AccessCertificates.requireSound(key), clock.instant());
    }

    /** The revocation list of the node's own authority, as DER. */
    public Path revocationList() {
        return folder.resolve("authority.crl");
    }

    /** Where the demo keeps its authority's key, and where the first release left a real one. */
    public Path authority() {
        return folder.resolve("authority.pem");
    }

    Key replace(String name, Credential certified) {
        if (certified.token() != null) {
            throw new InvalidInput(name + " is on a token, where only the token's own tool can change it");
        }
        Key key = named(name);
        boolean sameCertificate = read(name).certificate().equals(certified.certificate());
        KeyTimes times = timesOf(key);
        certified.write(pem(name));
        return set(key, key.stage(), sameCertificate || key.stage() == Stage.NEW ? times : times.listedAt(now()));
    }

    public Key publish(String name) {
        InvalidInput.unless(
                named(name).purpose() != Purpose.ACCESS,
                "an access key is never published. Once it is certified, use 'keys switch " + name + "'");
        Key key = at(name, "published", Stage.NEW, Stage.PUBLISHED);
        read(name);
        return set(key, Stage.PUBLISHED);
    }

    /** Takes an encryption key that was never active out of our metadata. It decrypts until it is retired. */
    public Key withdraw(String name) {
        if (named(name).purpose() != Purpose.ENCRYPTION) {
            throw new InvalidInput("only an encryption key needs withdrawing. Use 'keys retire' for " + name);
        }
        return set(at(name, "withdrawn", Stage.PUBLISHED), Stage.PREVIOUS);
    }

    public Key switchTo(String name) {
        return set(switchable(name), Stage.ACTIVE);
    }

    Key switchable(String name) {
        Key key = List.of(Purpose.METADATA, Purpose.ACCESS).contains(named(name).purpose())
                ? at(name, "made active", Stage.NEW, Stage.PUBLISHED, Stage.PREVIOUS)
                : at(name, "made active", Stage.PUBLISHED, Stage.PREVIOUS);
        if (key.purpose() == Purpose.ACCESS) {
            requireFitForAccess(read(name));
            AccessCertificates.requireBegun(read(name), clock.instant());
        }
        if (isSelfSigned(read(name))
                && key.purpose() == Purpose.METADATA
                && !read(list(), Purpose.METADATA, Stage.ACTIVE).stream().allMatch(KeyFolder::isSelfSigned)) {
            throw new InvalidInput(
                    name
                            + " is self-signed, so peers would refuse our metadata. Have it certified first: 'keys request', then 'keys import-chain'");
        }
        return key;
    }

    /** Retires a key. Its file stays, for the operator to archive or destroy. */
    public Key retire(String name) {
        // A node can do without an access key, and must be able to give up one that was stolen.
        if (named(name).purpose() == Purpose.ACCESS && named(name).stage() == Stage.ACTIVE) {
            return set(named(name), Stage.RETIRED);
        }
        return set(at(name, "retired", Stage.NEW, Stage.PUBLISHED, Stage.PREVIOUS), Stage.RETIRED);
    }

    /** The text of the stages file, which changes with every change to the keys. */
    String stagesText() {
        try {
            return Files.exists(stages()) ? Files.readString(stages()) : "";
        } catch (IOException e) {
            throw new InvalidInput("Cannot read " + e, e);
        }
    }

    /** False also if it is broken, which may be why a new key is wanted. */
    public boolean activeHasTwin(Purpose purpose) {
        try {
            return active(purpose).map(Credential::twin).isPresent();
        } catch (IllegalArgumentException | IllegalStateException | ProviderException broken) {
            return false;
        }
    }

    Optional<Credential> active(Purpose purpose) {
        return read(list(), purpose, Stage.ACTIVE).stream().findFirst();
    }

    KeyTimes timesOf(Key key) {
        return KeyTimes.in(stagesText(), key.name()).orElseGet(() -> KeyTimes.atTheLatest(key.stage(), lastChange()));
    }

    private Instant lastChange() {
        try {
            return Files.exists(stages())
                    ? Files.getLastModifiedTime(stages()).toInstant().truncatedTo(ChronoUnit.SECONDS)
                    : now();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.SECONDS);
    }

    static boolean isSelfSigned(Credential key) {
        return key.certificate()
                .getIssuerX500Principal()
                .equals(key.certificate().getSubjectX500Principal());
    }

    private Key enter(String name, Purpose purpose) {
        Key key = new Key(name, purpose, Stage.NEW);
        return set(key, isFirstInUse(key) ? Stage.ACTIVE : Stage.NEW);
    }

    /** Whether it can be used now, and no other key of its purpose is. */
    private boolean isFirstInUse(Key key) {
        if (list().stream().anyMatch(other -> other.purpose() == key.purpose() && other.stage() == Stage.ACTIVE)) {
            return false;
        }
        if (key.purpose() != Purpose.ACCESS) {
            return true;
        }
        Credential access = readFile(key.name());
        return !isSelfSigned(access) && AccessCertificates.hasBegun(access, clock.instant());
    }

    private Credential readFile(String name) {
        Path token = folder.resolve(name + KeyStores.PKCS11);
        return Credential.read(Files.exists(token) ? token : pem(name));
    }

    private Key set(Key changed, Stage stage) {
        return set(changed, stage, timesOf(changed).after(changed.stage(), stage, now()));
    }

    private Key set(Key changed, Stage stage, KeyTimes times) {
        Map<String, String> lines = new TreeMap<>();
        for (Key key : list()) {
            boolean replaced =
                    stage == Stage.ACTIVE && key.stage() == Stage.ACTIVE && key.purpose() == changed.purpose();
            Stage next = replaced ? Stage.PREVIOUS : key.stage();
            lines.put(key.name(), entry(key.name(), next, timesOf(key).after(key.stage(), next, now())));
        }
        lines.put(changed.name(), entry(changed.name(), stage, times));
        SecretFiles.write(
                stages(),
                "# Written by 'ciconia keys'. Change " + Crypto.randomXmlId() + "\n" + String.join("", lines.values()));
        return named(changed.name());
    }

    private static String entry(String name, Stage stage, KeyTimes times) {
        return times.asComment(name) + "\n" + name + "=" + stage.key() + "\n";
    }

    private Key at(String name, String wanted, Stage... possible) {
        Key key = named(name);
        if (!List.of(possible).contains(key.stage())) {
            throw new InvalidInput(name + " is " + key.stage().key() + ", and can be " + wanted + " only if it is "
                    + Stream.of(possible).map(Stage::key).collect(Collectors.joining(" or ")));
        }
        return key;
    }

    Key named(String name) {
        return list().stream()
                .filter(key -> key.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidInput(folder + " has no key " + name + ". It has "
                        + list().stream().map(Key::name).toList()));
    }

    private Key parsed(String name, String stage) {
        Matcher form = NAME.matcher(name);
        return Stream.of(Stage.values())
                .filter(known -> form.matches() && known.key().equals(stage.strip()))
                .findFirst()
                .map(known -> new Key(name, Purpose.valueOf(form.group(1).toUpperCase(Locale.ROOT)), known))
                .orElseThrow(
                        () -> new InvalidInput(stages() + " has a line that is not like signing-1=active: " + name));
    }

    private List<Credential> read(List<Key> keys, Purpose purpose, Stage... stages) {
        return keys.stream()
                .filter(key -> key.purpose() == purpose && List.of(stages).contains(key.stage()))
                .map(key -> read(key.name()))
                .toList();
    }

    private Path pem(String name) {
        return folder.resolve(name + ".pem");
    }

    private Path stages() {
        return folder.resolve("stages.properties");
    }
}
