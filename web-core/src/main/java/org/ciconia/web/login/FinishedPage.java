package org.ciconia.web.login;

import java.util.Optional;
import org.ciconia.web.page.Page;
import org.jspecify.annotations.Nullable;

/**
 * What Back shows in place of a page whose login has just ended.
 *
 * @param sendPath the page that carries the login's answer to the requester
 * @param wayBack absent if that page is the way on
 */
public record FinishedPage(
        Optional<String> path, String sendPath, @Nullable String wayBack) implements Page {

    @Override
    public String name() {
        return "finished";
    }
}
