package org.ciconia.mock.wallet;

import java.util.Optional;
import org.ciconia.web.page.Page;
import org.ciconia.web.page.View;

/**
 * The end at the wallet, when the node gave the browser no way back: it refused the answer, or the login is on another device.
 *
 * @param error the node's OAuth error; empty if it took the answer
 */
public record ReceiptPage(String handle, String error, String description) implements Page {
    @Override
    public String name() {
        return "receipt";
    }

    @Override
    public Optional<String> path() {
        return Optional.of(WalletPage.pathOf(handle, null));
    }

    @Override
    public String title(View view) {
        return view.text(error.isEmpty() ? "receipt.title" : "receipt.refused");
    }
}
