package org.ciconia.registry.api;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.fetch.Spool;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.registry.party.DocumentText;
import org.ciconia.registry.party.Uploads;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/** Reads the parties in one request. Large metadata goes to disk as it arrives, and what stays in memory is bounded. */
final class JsonBody {
    private static final String SAME_AS = "same-as:";
    private static final int LONGEST_IN_MEMORY = 1 << 20;
    private static final int MOST_IN_MEMORY = 24 << 20;
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxTokenCount(1_000_000)
                    .build())
            .build();

    private final Uploads uploads;
    private int inMemory;

    private interface Reader<T> {
        T from(JsonParser json) throws IOException;
    }

    JsonBody(Uploads uploads) {
        this.uploads = uploads;
    }

    Map<String, Object> party(InputStream body) throws IOException {
        return whole(body, this::object);
    }

    /** A party may share the metadata of one before it, so that an aggregate is sent once. */
    List<Definition> parties(InputStream body) throws IOException {
        return whole(body, json -> {
            Settings.check(json.hasToken(JsonToken.START_ARRAY), "The body must be a JSON array of parties.");
            List<Definition> parties = new ArrayList<>();
            Map<List<String>, List<String>> earlier = new HashMap<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                Definition party = Definition.whole(object(json));
                List<String> shared = earlier.get(party.list(Field.METADATA));
                party = shared == null ? party : party.with(Field.METADATA, shared);
                earlier.put(List.of(SAME_AS + party.text(Field.NAME).orElse("")), party.list(Field.METADATA));
                parties.add(party);
            }
            return parties;
        });
    }

    private static <T> T whole(InputStream body, Reader<T> reader) throws IOException {
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), body)) {
            json.nextToken();
            T value = reader.from(json);
            Settings.check(json.nextToken() == null, "The body must be one JSON value.");
            return value;
        } catch (JacksonException e) {
            throw new InvalidInput("The JSON cannot be read: " + Refusal.oneLine(e.getOriginalMessage()));
        }
    }

    private Map<String, Object> object(JsonParser json) throws IOException {
        Settings.check(
                json.hasToken(JsonToken.START_OBJECT), "A party must be a JSON object, sent as application/json.");
        Map<String, Object> fields = new LinkedHashMap<>();
        for (String key = json.nextName(); key != null; key = json.nextName()) {
            json.nextToken();
            fields.put(kept(key), value(json, key));
        }
        return fields;
    }

    /** A definition reads every scalar as text, and null as the empty one. */
    private Object value(JsonParser json, String key) throws IOException {
        if (json.hasToken(JsonToken.START_ARRAY)) {
            List<Object> items = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(json, key));
            }
            return items;
        }
        if (json.hasToken(JsonToken.VALUE_STRING)) {
            Text text = new Text(key);
            json.readString(text);
            return text.orHandle();
        }
        if (json.hasToken(JsonToken.START_OBJECT)) {
            return key.equalsIgnoreCase(Field.METADATA.key()) ? asText(json) : object(json);
        }
        return json.hasToken(JsonToken.VALUE_NULL) ? "" : kept(json.getString());
    }

    /** Metadata that is JSON itself may be sent as it is. */
    private String asText(JsonParser json) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            int depth = 0;
            do {
                JsonToken token = json.currentToken();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (token == JsonToken.VALUE_STRING) {
                    StringWriter value = new StringWriter() {
                        @Override
                        public void write(char[] part, int offset, int length) {
                            requireSmall(getBuffer().length() + length);
                            super.write(part, offset, length);
                        }
                    };
                    json.readString(value);
                    copy.writeString(value.toString());
                } else {
                    copy.copyCurrentEvent(json);
                }
                copy.flush();
                requireSmall(text.getBuffer().length());
            } while (depth > 0 && json.nextToken() != null);
        }
        return kept(text.toString());
    }

    private static void requireSmall(int length) {
        Settings.check(length <= LONGEST_IN_MEMORY, "metadata is too long.");
    }

    private String kept(String text) {
        // The JDK keeps a string in two bytes a character, once one of them is beyond Latin-1.
        inMemory += text.chars().allMatch(letter -> letter <= 0xFF) ? text.length() : 2 * text.length();
        Settings.check(
                inMemory <= MOST_IN_MEMORY,
                "Beside documents of over 1 MiB, a request may hold 24 MiB. Apply fewer parties at a time.");
        return text;
    }

    /** Receives one JSON string. A long one is written to disk as an upload. */
    private final class Text extends Writer {
        private final String key;
        private final StringBuilder beginning = new StringBuilder();
        private @Nullable Spool spool;
        private @Nullable DocumentText document;

        Text(String key) {
            this.key = key;
        }

        @Override
        public void write(char[] text, int offset, int length) throws IOException {
            if (document != null) {
                document.write(text, offset, length);
            } else if (beginning.append(text, offset, length).length() > LONGEST_IN_MEMORY) {
                Settings.check(Field.named(key) == Field.METADATA, key + " is too long.");
                spool = uploads.newSpool();
                document = new DocumentText(beginning.toString(), spool);
            }
        }

        String orHandle() throws IOException {
            close();
            return spool == null ? kept(beginning.toString()) : uploads.add(spool.source());
        }

        @Override
        public void flush() {
            // Nothing reads the document before it is whole.
        }

        @Override
        public void close() throws IOException {
            if (document != null) {
                document.close();
            }
        }
    }
}
