package org.ciconia.saml.metadata;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** How long a publisher lets a copy of its metadata be used before it is fetched again. */
public final class CacheDuration {
    private static final String NAME = "cacheDuration";
    private static final Pattern DURATION = Pattern.compile("(-)?P(?=.)(?:(\\d+)Y)?(?:(\\d+)M)?(?:(\\d+)D)?"
            + "(?:T(?=.)(?:(\\d+)H)?(?:(\\d+)M)?(?:(\\d+(?:\\.\\d+)?)S)?)?");

    /** The seconds in each unit, taking the shortest year and month. */
    private static final List<Integer> SECONDS = List.of(365 * 86_400, 28 * 86_400, 86_400, 3600, 60, 1);

    private CacheDuration() {}

    /** The shortest on any entity of these documents, on its roles, or on a group around it. */
    public static Optional<Duration> shortestIn(List<byte[]> documents) {
        return shortest(documents.stream()
                .flatMap(document -> new MetadataReader(document).descriptors().stream())
                .flatMap(CacheDuration::stated));
    }

    /** Writes on an entity what the groups around it say, so that it holds once the entity stands alone. */
    public static void inherit(Xml descriptor) {
        shortest(stated(descriptor)).ifPresent(duration -> descriptor.set(NAME, duration.toString()));
    }

    /** The values that are no {@code xs:duration}. */
    public static List<String> unreadable(Xml descriptor) {
        return stated(descriptor).filter(text -> parse(text).isEmpty()).toList();
    }

    private static Stream<String> stated(Xml descriptor) {
        Stream<Xml> around = Stream.<Node>iterate(
                        descriptor.dom(), node -> node instanceof Element, Node::getParentNode)
                .map(node -> new Xml((Element) node));
        Stream<Xml> roles = Stream.of("IDPSSODescriptor", "SPSSODescriptor")
                .flatMap(role -> descriptor.children(Ns.MD, role).stream());
        return Stream.concat(around, roles).flatMap(element -> element.attribute(NAME).stream());
    }

    private static Optional<Duration> shortest(Stream<String> texts) {
        return texts.flatMap(text -> parse(text).stream()).min(Comparator.naturalOrder());
    }

    private static Optional<Duration> parse(String text) {
        Matcher parts = DURATION.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        double seconds = 0;
        for (int unit = 0; unit < SECONDS.size(); unit++) {
            String count = parts.group(unit + 2);
            seconds += count == null ? 0 : Double.parseDouble(count) * SECONDS.get(unit);
        }
        return Optional.of(Duration.ofSeconds(parts.group(1) == null ? (int) seconds : 0));
    }
}
