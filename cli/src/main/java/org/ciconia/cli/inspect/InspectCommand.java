package org.ciconia.cli.inspect;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.JWK;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.ciconia.command.Subcommand;
import org.ciconia.common.CommandFailure;
import org.ciconia.fetch.ByteSource;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.inspect.OidcInspector;
import org.ciconia.oidc.inspect.OidcReport;
import org.ciconia.oidc.metadata.JsonDocument;
import org.ciconia.oidc.metadata.KeySets;
import org.ciconia.saml.inspect.Inspector;
import org.ciconia.saml.inspect.Report;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.wallet.inspect.TrustedIssuers;
import org.ciconia.wallet.inspect.WalletInspector;
import org.ciconia.wallet.inspect.WalletReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Command(
        name = "inspect",
        description =
                "Explains a SAML message or metadata, a JWT, a discovery document, a client's JSON, a wallet's presentation or a redirect URL, offline.")
public final class InspectCommand extends Subcommand.WithJson implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "The file, or - for standard input.")
    private String source;

    @Option(
            names = "--key",
            paramLabel = "PEM",
            description = "A private key to decrypt with. Exits 1 if the assertion stays closed.")
    private List<Path> keyFiles = new ArrayList<>();

    @Option(
            names = "--trust",
            paramLabel = "FILE",
            description =
                    "The signer's certificate or trust anchor as PEM, its metadata as .xml, or its key set or wallet scheme as .json. Exits 1 unless the signature verifies against it.")
    private List<Path> trustFiles = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        List<PrivateKey> keys = allIn(keyFiles, Pem::keys, "unencrypted private key");
        byte[] input;
        try (InputStream in = source.equals("-") ? System.in : Files.newInputStream(existing(Path.of(source)))) {
            input = in.readNBytes(MetadataReader.MOST_BYTES + 1);
        }
        if (WalletInspector.recognises(input)) {
            return explainWallet(input);
        }
        return OidcInspector.recognises(input) ? explainOidc(input) : explainSaml(input, keys);
    }

    private int explainWallet(byte[] input) {
        WalletReport report = new WalletInspector(trustedIssuers(), Clock.systemUTC()).inspect(input);
        context.print(
                json,
                report,
                () -> ReportFormatter.of(JsonMapper.shared().valueToTree(report))
                        .forEach(context::print));
        // Nobody signs a scheme's document, so no anchor can vouch for it.
        boolean unsigned = !trustFiles.isEmpty() && report instanceof WalletReport.Scheme;
        return report.holds() && !unsigned ? 0 : 1;
    }

    private TrustedIssuers trustedIssuers() {
        for (Path file : trustFiles) {
            try {
                byte[] content = JsonDocument.bytesOf(ByteSource.of(existing(file)));
                if (OidcInspector.recognises(content)) {
                    if (trustFiles.size() > 1) {
                        throw context.wrongUsage("give --trust one scheme, or any number of PEM files.");
                    }
                    return TrustedIssuers.ofScheme(JsonDocument.parse(content));
                }
            } catch (IOException | InvalidInput e) {
                throw new CommandFailure("cannot read " + file + " as a wallet scheme: " + e.getMessage() + ".", e);
            }
        }
        return TrustedIssuers.ofAnchors(allIn(trustFiles, InspectCommand::certificatesIn, "certificate"));
    }

    private int explainOidc(byte[] input) {
        OidcReport report = new OidcInspector(allIn(trustFiles, InspectCommand::tokenKeysIn, "key"), Clock.systemUTC())
                .inspect(input);
        JsonNode tree = JsonMapper.shared().valueToTree(report);
        context.print(json, report, () -> ReportFormatter.of(tree).forEach(context::print));
        boolean untrusted =
                !trustFiles.isEmpty() && !tree.at("/signature/trusted").asBoolean(false);
        boolean closed = !keyFiles.isEmpty() && report instanceof OidcReport.EncryptedToken;
        return report instanceof OidcReport.Unreadable || untrusted || closed ? 1 : 0;
    }

    private int explainSaml(byte[] input, List<PrivateKey> keys) {
        Report report = new Inspector(
                        keys, allIn(trustFiles, InspectCommand::certificatesIn, "certificate"), Clock.systemUTC())
                .inspect(input);
        JsonNode tree = JsonMapper.shared().valueToTree(report);
        context.print(json, report, () -> ReportFormatter.of(tree).forEach(context::print));
        boolean broken = hasBrokenSignature(tree);
        boolean untrusted = !trustFiles.isEmpty() && !isTrusted(tree);
        boolean closed =
                !keyFiles.isEmpty() && !tree.at("/encryption/decrypted").asBoolean(true);
        return report instanceof Report.Unreadable || broken || untrusted || closed ? 1 : 0;
    }

    /** A signature that brings no certificate could not be checked, so it does not count as broken. */
    private static boolean hasBrokenSignature(JsonNode report) {
        return report.findParents("verifies").stream()
                .anyMatch(signature -> !signature.path("verifies").asBoolean() && signature.hasNonNull("certificate"));
    }

    private static boolean isTrusted(JsonNode report) {
        List<JsonNode> signatures = report.findValues("trusted");
        return !signatures.isEmpty() && signatures.stream().allMatch(JsonNode::asBoolean);
    }

    private <T> List<T> allIn(List<Path> files, Function<Path, List<T>> reader, String what) {
        List<T> all = new ArrayList<>();
        for (Path file : files) {
            if (!all.addAll(reader.apply(existing(file)))) {
                throw context.wrongUsage(file + " holds no " + what + ".");
            }
        }
        return all;
    }

    private Path existing(Path file) {
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw context.wrongUsage(
                    "there is no file " + Refusal.oneLine(file)
                            + ". To inspect a login's URL or other text, pipe it to 'ciconia inspect -'. Nothing is fetched, so download a document first.");
        }
        return file;
    }

    private static List<JWK> tokenKeysIn(Path file) {
        try {
            byte[] content = JsonDocument.bytesOf(ByteSource.of(file));
            if (OidcInspector.recognises(content)) {
                JsonNode document = JsonDocument.parse(content).root();
                return KeySets.read(document.has("jwks") ? document.path("jwks") : document)
                        .getKeys();
            }
            List<JWK> keys = new ArrayList<>();
            for (X509Certificate certificate : certificatesIn(file)) {
                keys.add(JWK.parse(certificate));
            }
            return keys;
        } catch (IOException | InvalidInput | JOSEException e) {
            throw new CommandFailure("cannot read the keys in " + file + ": " + e.getMessage() + ".", e);
        }
    }

    private static List<X509Certificate> certificatesIn(Path file) {
        if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".xml")) {
            return Pem.certificates(file);
        }
        try {
            return new MetadataReader(Files.readAllBytes(file))
                    .entities().stream().flatMap(Entity::signing).toList();
        } catch (IOException | Refusal e) {
            throw new CommandFailure("cannot read " + file + " as metadata: " + e.getMessage() + ".", e);
        }
    }
}
