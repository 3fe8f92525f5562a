package org.ciconia.node.logout;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far a logout has come since the node did its own part.
 *
 * @param othersRemain whether the browser is known to have signed in to further services, which are not told
 * @param ended the IdPs that have confirmed the end of their session
 */
record Progress(
        Logout logout,
        boolean othersRemain,
        List<String> ended,
        @Nullable Awaited awaited) {
    /** The IdP that has been asked, the session that it is to end, and the ID that its answer must quote. */
    record Awaited(String idp, String session, String requestId) {}

    Progress awaiting(@Nullable Awaited other) {
        return new Progress(logout, othersRemain, ended, other);
    }

    Progress endedAt(String idp) {
        return new Progress(
                logout,
                othersRemain,
                Stream.concat(ended.stream(), Stream.of(idp)).toList(),
                null);
    }
}
