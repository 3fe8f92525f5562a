package org.ciconia.cli.node;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProviderException;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.security.auth.x500.X500Principal;
import org.ciconia.command.Confirmation;
import org.ciconia.command.Subcommand;
import org.ciconia.command.Waiting;
import org.ciconia.command.node.AuthorityFiles;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.common.CommandFailure;
import org.ciconia.devkit.demo.DataFolder;
import org.ciconia.devkit.demo.DemoKeys;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyStores;
import org.ciconia.identity.keys.Authority;
import org.ciconia.identity.keys.KeyFolder;
import org.ciconia.identity.keys.Purpose;
import org.ciconia.identity.keys.Rollover;
import org.ciconia.identity.keys.Stage;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.saml.crypto.CipherSuite;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "keys",
        description = "Creates, lists and rolls over a node's keys. A running node follows within a second.")
public final class KeysCommand extends Subcommand.WithJson {
    private static final String PURPOSE = "signing, encryption, metadata, or access for requests to wallets";
    private static final String AUTHORITY =
            "Our authority's key. The default is where 'init' left it, beside the data folder.";
    private static final Pattern PIN_FILE = Pattern.compile("(?m)^(pin-file\\s*=\\s*)(.*)$");
    private static final int DEMO_RELOAD_MILLIS = 3000;

    private final Clock clock;

    @Mixin
    private Confirmation confirmation;

    @Mixin
    private KeyFolderOptions folder;

    public KeysCommand() {
        this(Clock.systemUTC());
    }

    KeysCommand(Clock clock) {
        this.clock = clock;
    }

    @Command(description = "Lists the keys, their stages, and when each one's next step is safe.")
    void list() {
        printer().printAll();
    }

    @Command(
            description =
                    "Makes a key, which nobody knows until it is published. The first of its purpose is active at once, an access key once it is certified.")
    void create(
            @Parameters(paramLabel = "PURPOSE", description = PURPOSE) Purpose purpose,
            @Option(names = "--ec", description = "P-256 in place of RSA-3072.") boolean ec,
            @Option(
                            names = "--twin",
                            arity = "0..1",
                            paramLabel = "true|false",
                            description =
                                    "Whether an RSA key for signing or encryption gets a cheaper P-256 twin. The default follows the active key.")
                    @Nullable
                    Boolean twin,
            @Option(names = "--self-signed", description = "A metadata key for another authority than ours to certify.")
                    boolean selfSigned,
            @Option(names = "--authority", paramLabel = "FILE", description = AUTHORITY) @Nullable Path authority) {
        KeyMaker maker = new KeyMaker(clock);
        if (authority != null && purpose != Purpose.METADATA) {
            throw context.wrongUsage("--authority is for a metadata key.");
        }
        if (authority != null && selfSigned) {
            throw context.wrongUsage("give --authority or --self-signed, not both.");
        }
        boolean certified = purpose == Purpose.METADATA && !selfSigned;
        Function<String, Credential> selfSigning =
                ec || purpose == Purpose.ACCESS ? maker::onCurve : maker::forMessages;
        String otherwise = " For a key that another authority will certify, give --self-signed.";
        Function<String, Credential> make = name -> certified
                ? authority(authority, otherwise).newSigner("Ciconia " + name, null)
                : vouchedFor(purpose, selfSigning.apply("Ciconia " + name), maker);
        boolean twinned = getsTwin(purpose, ec, twin);
        printer()
                .printChanged(keys().add(
                                purpose,
                                name -> twinned
                                        ? maker.withTwin(make.apply(name), "Ciconia " + name)
                                        : make.apply(name)));
    }

    private boolean getsTwin(Purpose purpose, boolean ec, @Nullable Boolean wanted) {
        boolean possible = !ec && (purpose == Purpose.SIGNING || purpose == Purpose.ENCRYPTION);
        if (wanted != null && !possible) {
            throw context.wrongUsage("--twin is for an RSA key for signing or encryption.");
        }
        return possible && (wanted == null ? keys().activeHasTwin(purpose) : wanted);
    }

    /** The active signing key certifies the new one. If it is lost or broken, the new key is still made. */
    private Credential vouchedFor(Purpose purpose, Credential next, KeyMaker maker) {
        try {
            return keys().list().stream()
                    .filter(key ->
                            purpose == Purpose.SIGNING && key.purpose() == purpose && key.stage() == Stage.ACTIVE)
                    .findFirst()
                    .map(active -> maker.succeeding(next, keys().read(active.name())))
                    .orElse(next);
        } catch (IllegalArgumentException | IllegalStateException | ProviderException e) {
            context.progress(
                    "The active key cannot certify the new one, so older eIDAS nodes will accept that only once they"
                            + " fetch our metadata after the switch: " + e.getMessage());
            return next;
        }
    }

    @Command(
            name = "name-list",
            description =
                    "Signs our authority's revocation list, and certifies the metadata keys again so that they name"
                            + " it. Partners keep the anchor that they hold.")
    void nameList(
            @Option(names = "--authority", paramLabel = "FILE", description = AUTHORITY) @Nullable Path authority,
            @Mixin CrlUrlOption list) {
        URI url = list.given()
                .or(() -> folder.publicUrl(context).map(base -> URI.create(base + Authority.LIST_PATH)))
                .orElseThrow(() -> context.wrongUsage(
                        "give --list-url: the node's public URL, followed by " + Authority.LIST_PATH + "."));
        authority(authority, "").nameList(url).forEach(this::changed);
    }

    @Command(description = "Puts a metadata key that is no longer active on our authority's revocation list.")
    void revoke(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--authority", paramLabel = "FILE", description = AUTHORITY) @Nullable Path authority) {
        Authority ours = authority(authority, "");
        confirm(rollover().ofRevoking(name));
        changed(ours.revoke(name));
    }

    @Command(
            name = "import",
            description = "Takes in a key from PEM, from PKCS#12, or on a token that a .pkcs11 file describes.")
    void importKey(
            @Parameters(index = "0", paramLabel = "PURPOSE", description = PURPOSE) Purpose purpose,
            @Parameters(index = "1", paramLabel = "FILE") Path file,
            @Option(names = "--password-file", paramLabel = "FILE", description = "For PKCS#12.") @Nullable
                    Path password)
            throws IOException {
        Credential key = password == null ? Credential.read(file) : KeyStores.pkcs12(file, password);
        if (purpose == Purpose.ACCESS) {
            keys().requireFitForAccess(key);
        }
        if (key.certificate().getPublicKey() instanceof java.security.interfaces.RSAKey rsa
                && rsa.getModulus().bitLength() < CipherSuite.EIDAS.leastRsaBits()) {
            throw new CommandFailure("this key has " + rsa.getModulus().bitLength() + " bits, and eIDAS peers need "
                    + CipherSuite.EIDAS.leastRsaBits() + ".");
        }
        if (key.token() == null) {
            printer().printChanged(keys().add(purpose, name -> key));
            return;
        }
        // The description is copied into the key folder, so its path to the PIN must become absolute.
        String description = PIN_FILE.matcher(Files.readString(file))
                .replaceAll(line -> Matcher.quoteReplacement(line.group(1)
                        + file.toAbsolutePath().resolveSibling(line.group(2).strip())));
        printer().printChanged(keys().addOnToken(purpose, description));
    }

    @Command(description = "Prints a certificate request for a key.")
    void request(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--subject", description = "Such as 'CN=Node,O=Ministry,C=ES'.") @Nullable String subject) {
        Credential key = keys().read(name);
        X500Principal owner;
        try {
            owner = subject == null ? key.certificate().getSubjectX500Principal() : new X500Principal(subject);
        } catch (IllegalArgumentException e) {
            throw new InvalidInput(String.valueOf(e.getMessage()), e);
        }
        context.print(KeyMaker.certificateRequest(key, owner).strip());
    }

    @Command(
            name = "import-chain",
            description = "Gives a key the certificate that an authority issued, followed by its issuers, as PEM.")
    void importChain(
            @Parameters(index = "0", paramLabel = "NAME") String name,
            @Parameters(index = "1", paramLabel = "FILE") Path file) {
        confirm(rollover().ofCertifying(name, file));
        changed(keys().certify(name, file));
    }

    @Command(description = "Stage 1: adds a key to our metadata.")
    void publish(@Parameters(paramLabel = "NAME") String name) {
        changed(keys().publish(name));
    }

    @Command(name = "switch", description = "Stage 2, once every partner has our new metadata: uses the key.")
    void switchTo(@Parameters(paramLabel = "NAME") String name) {
        confirm(rollover().ofSwitchingTo(name));
        KeyFolder.Key key = keys().switchTo(name);
        changed(key);
        if (key.purpose() == Purpose.METADATA) {
            context.progress("A partner that pins our metadata signer, and not our anchor, needs the certificate of "
                    + name + " now.");
        }
    }

    @Command(description = "Stage 3, once every partner has our metadata again: drops the old key.")
    void retire(@Parameters(paramLabel = "NAME") String name) {
        confirm(rollover().ofRetiring(name));
        changed(keys().retire(name));
    }

    @Command(
            description =
                    "Takes a published encryption key out of our metadata again. It decrypts until it is retired.")
    void withdraw(@Parameters(paramLabel = "NAME") String name) {
        changed(keys().withdraw(name));
    }

    /** The demo's partners are handed our metadata at each step, so there is nobody to wait for. */
    private void confirm(Optional<Rollover.Risk> risk) {
        risk.filter(found -> !(folder.isDemo() && found.untilPartnersKnow()))
                .ifPresent(found -> confirmation.require(
                        found.consequence()
                                + (found.safeFrom() == null
                                        ? ""
                                        : " Partners may keep our metadata for a day, so this step is safe from "
                                                + found.safeFrom() + "."),
                        context));
    }

    /** @param otherwise what else the operator can do, if the key is not at hand */
    private Authority authority(@Nullable Path given, String otherwise) {
        Path file = Optional.ofNullable(given)
                .or(() -> Optional.of(keys().authority()).filter(Files::exists))
                .or(() -> Optional.ofNullable(
                                keys().folder().toAbsolutePath().normalize().getParent())
                        .flatMap(root -> new AuthorityFiles(new NodeFolder(root)).find()))
                .orElseThrow(() -> new CommandFailure(
                        "this needs our authority's key, which is kept offline. Name its file with --authority."
                                + otherwise));
        if (Files.notExists(file)) {
            throw new CommandFailure(file + " does not exist. Name the authority's key with --authority.");
        }
        return new Authority(Credential.read(file), keys(), clock);
    }

    private KeyFolder keys() {
        return folder.open(context, clock);
    }

    private KeyPrinter printer() {
        return new KeyPrinter(keys(), folder.isDemo(), json, context);
    }

    private Rollover rollover() {
        return new Rollover(keys());
    }

    private void changed(KeyFolder.Key key) {
        DataFolder.of(context).running().filter(demo -> folder.isDemo()).ifPresent(demo -> {
            context.progress("Handing the new metadata to the demo's other servers.");
            new DemoKeys(DataFolder.of(context), demo.layout(), clock).prepare();
            Waiting.pause(DEMO_RELOAD_MILLIS);
        });
        printer().printChanged(key);
    }
}
