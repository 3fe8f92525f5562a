package org.ciconia.node.source.diagnosis;

import java.time.Instant;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.node.login.Source;
import org.ciconia.web.page.Browser;

/** A source that an administrator can try out in a test login. */
public interface TestableSource extends Source {

    /** @param id must come back with the answer, where it can be read even if the rest cannot */
    Asking askInTest(Party responder, LoginRequest request, String id, Browser browser);

    /** Judges the answer that this browser brings. */
    TestReport diagnose(Party responder, LoginRequest request, String id, Instant began, Browser browser);
}
