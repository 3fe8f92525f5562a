package org.ciconia.web.store;

import org.ciconia.saml.model.Attribute;
import org.springframework.stereotype.Component;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

/** In stored logins and sessions, an attribute is its id. */
@Component
public final class StoredAttributes extends SimpleModule {
    private static final long serialVersionUID = 1L;

    public StoredAttributes() {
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
