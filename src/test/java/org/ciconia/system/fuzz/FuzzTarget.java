package org.ciconia.system.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.inspect.Inspector;
import org.ciconia.saml.metadata.Entity.Capabilities;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.profile.AuthnRequest.ReplyTo;
import org.ciconia.saml.profile.EidasValues;
import org.ciconia.saml.profile.NameIds;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.profile.StorkValues;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.ciconia.saml.xml.XmlGate;

/** Whatever comes in, the only failure may be a {@link Refusal}, which has a name. The first byte picks the reader. */
public final class FuzzTarget {
    private static final XmlGate GATE = new XmlGate(Limits.DEFAULT.messageBytes(), Limits.DEFAULT.xmlDepth());
    private static final HttpBindings BINDINGS = new HttpBindings(Limits.DEFAULT, GATE);
    private static final Inspector INSPECTOR =
            new Inspector(List.of(), List.of(), Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));

    private static final SpRole SERVICE = new SpRole(
            "urn:sp",
            null,
            null,
            null,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            false,
            null,
            new Capabilities(List.of(), "", List.of()));
    private static final ReplyTo REPLY_TO =
            new ReplyTo("sp", "_1", "", null, false, NameIds.PERSISTENT, null, null, false, false);

    private FuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length < 2) {
            return;
        }
        byte[] rest = Arrays.copyOfRange(input, 1, input.length);
        String text = new String(rest, UTF_8);
        try {
            switch (input[0]) {
                case 'R' -> BINDINGS.readRedirect(text);
                case 'P' -> BINDINGS.readPost(Map.of("SAMLResponse", new String[] {text}));
                case 'X' -> INSPECTOR.inspect(GATE.message(rest).bytes());
                case 'V' -> readAsEveryAttribute(Xml.root(Ns.SAML, "Attribute").add(Ns.SAML, "AttributeValue", text));
                case 'E' ->
                    readAsEveryAttribute(Xml.root(Ns.SAML, "Attribute")
                            .add(Ns.SAML, "AttributeValue", Base64.getEncoder().encodeToString(rest)));
                default -> readAsEveryAttribute(GATE.message(rest));
            }
        } catch (Refusal named) {
            Objects.requireNonNull(named.error());
        }
    }

    private static void readAsEveryAttribute(Xml value) {
        for (Attribute attribute : Attribute.STANDARD) {
            for (BiFunction<Attribute, Xml, String> decoder :
                    List.<BiFunction<Attribute, Xml, String>>of(StorkValues::decode, EidasValues::decode)) {
                try {
                    Optional.of(decoder.apply(attribute, value))
                            .filter(read -> !read.isEmpty() && attribute.form().accepts(read))
                            .ifPresent(read -> Stream.of("stork", "eidas", "saml")
                                    .forEach(profile -> Profile.named(profile)
                                            .dialect(SERVICE, REPLY_TO)
                                            .carried()
                                            .apply(attribute, read)));
                } catch (Refusal named) {
                    Objects.requireNonNull(named.error());
                }
            }
        }
    }
}
