package org.ciconia.cli.registry;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ciconia.common.CommandFailure;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.SecretSettings;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.metadata.MetadataReader;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What the command line says of a party. There is an option for each {@link Field}. */
final class PartyOptions {
    private static final Set<Field> WITH_COMMAS =
            EnumSet.of(Field.ALGORITHMS, Field.ALLOWED_ATTRIBUTES, Field.REQUIRED_ATTRIBUTES, Field.SCOPES);

    private PartyOptions() {}

    static void addOptions(CommandSpec command, PartyKind kind) {
        for (Field field : Field.optionsOf(kind)) {
            boolean list = field.type() == Field.Type.LIST;
            OptionSpec.Builder option = OptionSpec.builder("--" + field.option())
                    .paramLabel(
                            field == Field.SIGNER
                                    ? "FILE"
                                    : field.type() == Field.Type.FLAG
                                            ? "true|false"
                                            : field.type() == Field.Type.NUMBER ? "N" : "TEXT")
                    .description(field.help()
                            + (list ? " May be repeated." : "")
                            + (field.type() == Field.Type.TEXT
                                            && !field.choices().isEmpty()
                                    ? " One of " + String.join(", ", field.choices()) + "."
                                    : ""));
            if (field.type() == Field.Type.FLAG) {
                option.type(boolean.class).arity("0..1").fallbackValue("true");
            } else if (list) {
                option.type(List.class).auxiliaryTypes(String.class).splitRegex(WITH_COMMAS.contains(field) ? "," : "");
            } else {
                option.type(String.class);
            }
            command.addOption(option.build());
            if (field.isSecret()) {
                command.addOption(OptionSpec.builder("--" + field.option() + "-file")
                        .paramLabel("FILE")
                        .type(String.class)
                        .description(
                                "The same from a file, so that it stays out of the shell's history and the list of processes.")
                        .build());
            }
        }
    }

    /** @throws InvalidInput if an option has a wrong value */
    static Definition definition(CommandLine command, PartyKind kind, List<String> sources) {
        Map<String, Object> fields = new HashMap<>(Map.of(Field.KIND.key(), kind.key()));
        for (Field field : Field.optionsOf(kind)) {
            OptionSpec option = command.getParseResult().matchedOption("--" + field.option());
            if (option != null) {
                fields.put(field.key(), option.getValue());
            }
            OptionSpec file = command.getParseResult().matchedOption("--" + field.option() + "-file");
            if (file != null) {
                fields.put(field.option() + "-file", file.getValue());
            }
        }
        if (!sources.isEmpty()) {
            fields.put(Field.METADATA.key(), sources);
        }
        return withFilesRead(Definition.of(SecretSettings.withFilesRead(fields, Path.of(""))), Path.of(""));
    }

    /** Metadata may be large, so its files are only found here. {@link MetadataFiles} reads them. */
    static Definition withFilesRead(Definition named, Path folder) {
        Map<Field, List<String>> read = new HashMap<>(named.values());
        read.computeIfPresent(
                Field.METADATA,
                (field, sources) -> sources.stream()
                        .map(source -> MetadataFiles.isFile(source) ? found(source, folder) : source)
                        .toList());
        read.computeIfPresent(
                Field.SIGNER,
                (field, files) -> files.stream()
                        .map(file -> file.startsWith("-----")
                                ? file
                                : Certificates.pem(Certificates.decode(bytesOf(file, folder))))
                        .toList());
        return new Definition(read);
    }

    private static String found(String source, Path folder) {
        if (source.equals("-")) {
            return source;
        }
        Path file = folder.resolve(source);
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw new InvalidInput(
                    source.contains("://")
                            ? Refusal.oneLine(source) + " is neither a file nor an http or https URL"
                            : "there is no file " + Refusal.oneLine(file));
        }
        return file.toString();
    }

    static byte[] bytesOf(String source, Path folder) {
        try (InputStream in = source.equals("-") ? System.in : Files.newInputStream(Path.of(found(source, folder)))) {
            byte[] content = in.readNBytes(MetadataReader.MOST_BYTES + 1);
            if (content.length == 0 || content.length > MetadataReader.MOST_BYTES) {
                throw new CommandFailure(source + (content.length == 0 ? " is empty." : " is larger than 32 MiB."));
            }
            return content;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
