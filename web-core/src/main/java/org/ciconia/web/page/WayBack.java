package org.ciconia.web.page;

import java.util.Optional;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.ErrorCode;

/** Where a citizen can start again once their login is lost. */
public interface WayBack {
    /** In the links of a login's pages, it names where the citizen came from. */
    String FROM = "from";

    /** Whatever the request tells of where the citizen came from; empty if nothing. */
    String from(Browser browser);

    /** @param from is the browser's word, so it may only pick among known places */
    Optional<String> url(String from);

    default Optional<Level> levelNeeded(String from) {
        return Optional.empty();
    }

    /** What a server that keeps sessions has to add about where the citizen stands now. */
    default Optional<Page> standing(ErrorCode error, Browser browser) {
        return Optional.empty();
    }
}
