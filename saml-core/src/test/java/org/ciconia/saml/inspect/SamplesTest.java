package org.ciconia.saml.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.Level;
import org.ciconia.testkit.Prerequisites;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Every third-party sample, put into the notation of the SOURCES.md beside it and compared with its row there. */
class SamplesTest {
    private static final String LOA = "http://eidas.europa.eu/LoA/";

    static Stream<Arguments> rows() throws IOException {
        Path sources = Prerequisites.samples("SOURCES.md");
        List<String> lines = Files.readAllLines(sources);
        List<Arguments> rows = new ArrayList<>();
        for (String folder : List.of("stork", "eidas", "idp-metadata")) {
            try (Stream<Path> files = Files.list(sources.resolveSibling(folder))) {
                files.sorted().forEach(file -> {
                    String[] cells = lines.stream()
                            .filter(line -> line.startsWith("| " + file.getFileName() + " |"))
                            .findFirst()
                            .orElseThrow()
                            .split(" \\| ");
                    rows.add(Arguments.of(file, cells[3], cells[4]));
                });
            }
        }
        return rows.stream();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("rows")
    void readsToItsValues(Path file, String values, String signature) throws IOException {
        Report report = new Inspector(List.of(), List.of(), Clock.systemUTC()).inspect(Files.readAllBytes(file));
        JsonNode json = JsonMapper.shared().valueToTree(report);
        List<String> facts = switch (report.kind()) {
            case "request" -> request(json);
            case "metadata" ->
                json.get("entities").valueStream().flatMap(SamplesTest::entity).toList();
            case "service-list" -> serviceList(json);
            default -> answer(json);
        };
        JsonNode signed = json.get("signature");

        // The report drops the LatinScript mark, because the letters themselves show it.
        assertThat(facts)
                .containsAll(
                        Stream.of(values.replaceAll("^\\d+ entities<br>| \\[qualified LatinScript=false]|[`\\\\]", "")
                                        .split("; |<br>"))
                                .map(SamplesTest::withInstants)
                                .toList());
        assertThat(
                        signed.isNull()
                                ? "unsigned"
                                : last(signed.get("algorithm"))
                                        + (signed.get("verifies").asBoolean() ? ": verifies" : ": FAILS"))
                .isEqualTo(signature);
    }

    private static List<String> request(JsonNode json) {
        String level = json.get("level").asString();
        JsonNode service = json.get("service");
        return List.of(
                fact("issuer", json.get("issuer")),
                fact("issued", json.get("issued")),
                fact("comparison", json.get("comparison")),
                fact("CitizenCountryCode", json.get("citizenCountry")),
                fact("spCountry", service.get("country")),
                fact("SPID", service.get("id")),
                fact("SPType", service.get("spType")),
                fact("RequesterID", service.get("requesterId")),
                json.get("profile").asString().equals("stork")
                        ? "QAA " + Level.parse(level).qaa()
                        : "level " + (level.contains(":") ? "" : LOA) + level,
                "requests "
                        + joined(
                                json.get("attributes"),
                                ", ",
                                one -> last(one.get("name"))
                                        + (one.get("required").asBoolean() ? "*" : "")
                                        + (one.get("values").isEmpty()
                                                ? ""
                                                : "(" + joined(one.get("values"), ",", JsonNode::asString) + ")")));
    }

    private static List<String> answer(JsonNode json) {
        JsonNode subCode = json.at("/status/subCode");
        return List.of(
                fact("issuer", json.get("issuer")),
                fact("issued", json.get("issued")),
                fact("NameID", json.at("/assertion/nameId")),
                "level " + LOA + json.get("level").asString(""),
                "status " + last(json.at("/status/code")) + (subCode.isString() ? "/" + last(subCode) : ""),
                "encryption "
                        + json.at("/encryption/algorithms")
                                .valueStream()
                                .map(SamplesTest::last)
                                .filter(name -> !name.startsWith("sha"))
                                .collect(Collectors.joining(", ")),
                "asserts "
                        + joined(
                                json.get("attributes"),
                                ", ",
                                one -> last(one.get("name")) + "="
                                        + (one.get("values").isEmpty()
                                                ? "(no value)"
                                                : last(one.get("name")).equals("CurrentAddress")
                                                        ? "(base64)"
                                                        : joined(one.get("values"), " / ", JsonNode::asString))
                                        + (one.get("status").isNull()
                                                ? ""
                                                : " [" + one.get("status").asString() + "]")));
    }

    private static Stream<String> entity(JsonNode json) {
        Map<String, String> bindingsByUrl = json.at("/idp/endpoints")
                .valueStream()
                .collect(Collectors.groupingBy(
                        one -> one.get("url").asString(),
                        LinkedHashMap::new,
                        Collectors.mapping(one -> last(one.get("binding")), Collectors.joining("+"))));
        String sso = bindingsByUrl.entrySet().stream()
                .map(one -> one.getValue() + " " + one.getKey())
                .collect(Collectors.joining(", "));
        return Stream.of(
                fact("entityID", json.get("entityId")),
                fact("validUntil", json.get("validUntil")),
                fact("NodeCountry", json.get("nodeCountry")),
                fact("SPType", json.at("/sp/spType")),
                "IdP signing certs " + json.at("/idp/signingCertificates").size(),
                "SSO " + (sso.isEmpty() ? "none" : sso),
                "SP signing certs " + json.at("/sp/signingCertificates").size() + ", encryption certs "
                        + json.at("/sp/encryptionCertificates").size(),
                "ACS " + json.at("/sp/consumers/0").asString("none"),
                "levels " + joined(json.get("levels"), ", ", JsonNode::asString),
                "protocol " + joined(json.get("protocolVersions"), ", ", JsonNode::asString));
    }

    private static List<String> serviceList(JsonNode json) {
        return List.of(
                fact("IssueDate", json.get("issued")),
                fact("NextUpdate", json.get("nextUpdate")),
                "territories "
                        + joined(
                                json.get("territories"),
                                " ",
                                one -> one.get("code").asString()),
                json.findValues("locations").stream().mapToInt(JsonNode::size).sum() + " locations");
    }

    private static String withInstants(String fact) {
        return fact.replace(".000Z", "Z");
    }

    private static String fact(String name, JsonNode value) {
        return name + " " + (value.isString() ? value.asString() : "-");
    }

    private static String joined(JsonNode list, String separator, Function<JsonNode, String> text) {
        return list.valueStream().map(text).collect(Collectors.joining(separator));
    }

    private static String last(JsonNode uri) {
        return uri.asString("").replaceAll(".*[/#:]", "");
    }
}
