package org.ciconia.cli.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.common.CommandFailure;
import org.ciconia.fetch.ByteSource;
import org.ciconia.fetch.Spool;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.oidc.metadata.JsonDocument;
import org.ciconia.saml.aggregate.Published;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JacksonSerializable;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.jsontype.TypeSerializer;

/** Reads metadata files without holding them in memory. A server is never told a file's name, only what is in it. */
final class MetadataFiles {
    private MetadataFiles() {}

    private interface Use<T> {
        T of(ByteSource source) throws IOException;
    }

    static boolean isFile(String source) {
        return !WebUrls.looksLikeOne(source) && !source.startsWith("<") && !source.startsWith("{");
    }

    static Published read(String source, Definition wanted) {
        return isFile(source)
                ? using(source, document -> Published.read(document, wanted))
                : new Published.Whole(source.getBytes(UTF_8));
    }

    static byte[] readJson(String source) {
        return isFile(source) ? using(source, JsonDocument::bytesOf) : source.getBytes(UTF_8);
    }

    static Map<String, Object> inJson(Definition party) {
        Map<String, Object> fields = party.toMap();
        fields.computeIfPresent(
                Field.METADATA.key(),
                (key, named) -> party.list(Field.METADATA).stream()
                        .<Object>map(source -> isFile(source) ? new InBase64(source) : source)
                        .toList());
        return fields;
    }

    /** A file that several parties are picked from is sent once. */
    static List<Map<String, Object>> inJson(List<Definition> parties) {
        Map<List<String>, String> firstWith = new HashMap<>();
        List<Map<String, Object>> all = new ArrayList<>();
        for (Definition party : parties) {
            List<String> sources = party.list(Field.METADATA);
            String first = sources.stream().anyMatch(MetadataFiles::isFile)
                    ? firstWith.putIfAbsent(sources, party.text(Field.NAME).orElse(""))
                    : null;
            Map<String, Object> fields = inJson(party);
            if (first != null) {
                fields.put(Field.METADATA.key(), "same-as:" + first);
            }
            all.add(fields);
        }
        return all;
    }

    /** A pipe is copied to a spool first, because it can be read only once and does not know its length. */
    private static <T> T using(String file, Use<T> use) {
        boolean piped = file.equals("-") || !Files.isRegularFile(Path.of(file));
        try (Spool spool = new Spool(ByteSource.MOST_BYTES)) {
            if (piped) {
                try (InputStream in = file.equals("-") ? System.in : Files.newInputStream(Path.of(file))) {
                    in.transferTo(spool);
                }
            }
            ByteSource source = piped ? spool.source() : ByteSource.of(Path.of(file));
            if (source.size() == 0 || source.size() > ByteSource.MOST_BYTES) {
                throw new CommandFailure(file + (source.size() == 0 ? " is empty." : " is larger than 256 MiB."));
            }
            return use.of(source);
        } catch (IOException e) {
            throw new CommandFailure("cannot read " + file + ": " + e.getMessage() + ".", e);
        }
    }

    private record InBase64(String file) implements JacksonSerializable {
        @Override
        public void serialize(JsonGenerator json, SerializationContext context) {
            using(file, source -> {
                try (InputStream in = source.open()) {
                    return json.writeBinary(in, -1);
                }
            });
        }

        @Override
        public void serializeWithType(JsonGenerator json, SerializationContext context, TypeSerializer types) {
            serialize(json, context);
        }
    }
}
