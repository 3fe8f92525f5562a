package org.ciconia.registry.console;

import java.io.IOException;
import java.util.Map;
import org.ciconia.identity.party.Field;
import org.ciconia.web.admin.AdminRoutes;
import org.ciconia.web.admin.Staff;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The OpenAPI document and its page. A party's fields come from {@link Field}, so they cannot drift. */
@Controller
@AdminRoutes
record ApiDescription(JsonMapper json, ConsolePages pages) {

    @GetMapping("/api/openapi.json")
    ResponseEntity<JsonNode> document() throws IOException {
        return ResponseEntity.ok(read());
    }

    @GetMapping("/api")
    ResponseEntity<String> page(@RequestAttribute Staff staff) throws IOException {
        return pages.show(HttpStatus.OK, staff, "API", "api", Map.of("api", read()));
    }

    private JsonNode read() throws IOException {
        JsonNode api = json.readTree(new ClassPathResource("openapi.json").getContentAsByteArray());
        ObjectNode properties = api.withObject("/components/schemas/Definition/properties");
        for (Field field : Field.values()) {
            ObjectNode property = properties.putObject(field.key()).put("description", field.help());
            property.putArray("type")
                    .add(
                            switch (field.type()) {
                                case TEXT -> "string";
                                case LIST -> "array";
                                case NUMBER -> "integer";
                                case FLAG -> "boolean";
                            })
                    .add("null");
            if (field == Field.METADATA) {
                property.withArray("type").add("string").add("object");
            }
            if (field.type() == Field.Type.LIST) {
                property.putObject("items").put("type", "string");
            } else if (field.type() == Field.Type.TEXT && !field.choices().isEmpty()) {
                ArrayNode choices = property.putArray("enum");
                field.choices().forEach(choices::add);
                choices.addNull();
            }
        }
        return api;
    }
}
