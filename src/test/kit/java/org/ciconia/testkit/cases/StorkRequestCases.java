package org.ciconia.testkit.cases;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** What holds for a STORK request, from a service or from a peer. */
public interface StorkRequestCases extends RequestCases {
    @TestFactory
    default Stream<DynamicTest> oneWrongStorkFieldIsRefusedByName() {
        return Stream.of(
                refuses("level 5", "request-invalid", m -> m.text("QualityAuthenticationAssuranceLevel", "5")),
                refuses(
                        "unknown required attribute",
                        "attribute-unknown",
                        m -> m.attribute("surname").set("RequestedAttribute", "Name", "urn:shoe-size")));
    }
}
