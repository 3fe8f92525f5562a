package org.ciconia.registry.cases;

import java.util.List;
import java.util.Optional;

/** The failures that a server keeps on record. The mock IdP keeps none. */
public interface Cases {
    int PAGE = 50;

    Optional<Case> find(String reference);

    /**
     * At most {@link #PAGE} cases, the newest first. An empty argument does not narrow the list.
     *
     * @param before the reference of the previous page's last case
     */
    List<Case> list(String party, String code, String before);

    /** The cases of all references in a text. */
    default List<Case> findIn(References text) {
        return text.possible().stream().flatMap(one -> find(one).stream()).toList();
    }
}
