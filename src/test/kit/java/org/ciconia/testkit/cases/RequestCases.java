package org.ciconia.testkit.cases;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** What holds for a request in any profile. */
public interface RequestCases extends AnyMessageCases {
    @TestFactory
    default Stream<DynamicTest> oneWrongRequestFieldIsRefusedByName() {
        return Stream.of(
                refuses(
                        "unregistered consumer",
                        "consumer-url-unknown",
                        m -> m.set("AuthnRequest", "AssertionConsumerServiceURL", ELSEWHERE)),
                refuses("passive", "passive-unsupported", m -> m.set("AuthnRequest", "IsPassive", true)));
    }
}
