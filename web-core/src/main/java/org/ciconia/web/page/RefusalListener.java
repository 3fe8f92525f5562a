package org.ciconia.web.page;

import org.ciconia.identity.problem.Refusal;

/** Hears of the refusals that end on a page, and so have a reference that a citizen may quote. */
public interface RefusalListener {
    void refused(Refusal refusal);

    /** That many requests were given this one reference. */
    void repeated(Refusal refusal, long count);
}
