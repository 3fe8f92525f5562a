package org.ciconia.web.store;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.springframework.stereotype.Component;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

/** How the model is stored in logins and sessions. These names are part of the stored format. */
@Component
public final class StoredJson extends SimpleModule {
    private static final long serialVersionUID = 1L;

    private interface StoredRequest {
        @JsonProperty("need")
        Requirements requirements();
    }

    public StoredJson() {
        setMixInAnnotation(LoginRequest.class, StoredRequest.class);
        addSerializer(Attribute.class, ToStringSerializer.instance);
        addDeserializer(Attribute.class, new ValueDeserializer<>() {
            @Override
            public Attribute deserialize(JsonParser parser, DeserializationContext context) {
                return Attribute.ofId(parser.getString());
            }
        });
        addKeyDeserializer(Attribute.class, new KeyDeserializer() {
            @Override
            public Attribute deserializeKey(String key, DeserializationContext context) {
                return Attribute.ofId(key);
            }
        });
    }
}
