package org.ciconia.mock.saml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.Address;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.mock.citizen.Citizen;

/** A citizen's attributes by their eIDAS names. Like many real IdPs the mock sends all that it holds. */
final class Claims {
    private static final String NATURAL = "http://eidas.europa.eu/attributes/naturalperson/";
    private static final String REPRESENTATIVE = NATURAL + "representative/";

    private Claims() {}

    static List<Claim> of(Citizen signer) {
        List<Claim> claims = new ArrayList<>();
        signer.subject()
                .identity()
                .attributes()
                .forEach((attribute, values) -> claims.add(new Claim(
                        attribute.eidasUri().or(attribute::storkUri).orElseThrow(),
                        attribute.key(),
                        texts(attribute, values))));
        signer.subject().national().forEach((name, values) -> claims.add(new Claim(name, null, values)));
        if (signer.actsFor() != null) {
            claims.add(new Claim(REPRESENTATIVE + "PersonIdentifier", null, List.of(signer.username())));
            signer.identity()
                    .attributes()
                    .forEach((attribute, values) -> attribute
                            .eidasUri()
                            .filter(name -> name.startsWith(NATURAL))
                            .map(name ->
                                    new Claim(name.replace(NATURAL, REPRESENTATIVE), null, texts(attribute, values)))
                            .ifPresent(claims::add));
        }
        return claims;
    }

    private static List<String> texts(Attribute attribute, List<String> values) {
        return attribute.form() == Form.ADDRESS
                ? values.stream().map(Claims::address).toList()
                : values;
    }

    /** eIDAS sends an address as base64 of sibling elements. House number and apartment share one element. */
    private static String address(String value) {
        Map<Address.Part, String> parts = Address.ofValue(value).parts();
        StringBuilder xml = new StringBuilder();
        for (Address.Part part : Address.Part.values()) {
            String text = (part == Address.Part.NUMBER ? Stream.of(part, Address.Part.APARTMENT) : Stream.of(part))
                    .filter(parts::containsKey)
                    .map(parts::get)
                    .collect(Collectors.joining(", "));
            if (!text.isEmpty() && !part.eidas().isEmpty()) {
                xml.append("<eidas:%s>%s</eidas:%1$s>"
                        .formatted(
                                part.eidas(),
                                text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")));
            }
        }
        return Base64.getEncoder().encodeToString(xml.toString().getBytes(UTF_8));
    }
}
