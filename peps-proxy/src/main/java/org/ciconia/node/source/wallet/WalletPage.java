package org.ciconia.node.source.wallet;

import java.util.Optional;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Page;
import org.ciconia.web.page.View;
import org.jspecify.annotations.Nullable;

/**
 * Where a citizen opens their wallet, and learns what came of it.
 *
 * @param choices absent in a test login, which has only the link to its {@code testQrPath}, if any
 */
public record WalletPage(
        Optional<String> path,
        Standing standing,
        @Nullable Choices choices,
        @Nullable String testQrPath) implements Page {
    public static final String SCANNED = "scanned";
    static final String NAME = "wallet";

    /** What the citizen can do instead. They can always ask anew, or go back to the service. */
    public record Choices(Login<?> login, boolean qr, boolean anotherWay) {}

    /** How far the latest request has come. */
    public sealed interface Standing {
        /** Begins the keys of its texts. */
        String key();
    }

    /** A wallet on this device can be opened. */
    public record Link(Service service, String url, long minutes) implements Standing {
        @Override
        public String key() {
            return "wallet.link";
        }
    }

    /**
     * A wallet on another device can scan it.
     *
     * @param early whether the citizen has asked to go on before their wallet answered
     */
    public record Scan(Service service, QrCode code, long minutes, boolean early) implements Standing {
        @Override
        public String key() {
            return "wallet.scan";
        }
    }

    /** The request is over, and this browser has no answer to collect. */
    public record Over() implements Standing {
        @Override
        public String key() {
            return "wallet.over";
        }
    }

    /** The wallet has declined, was too late, or was refused. */
    public record Failed(ErrorCode error, String reference) implements Standing {
        @Override
        public String key() {
            return "wallet."
                    + switch (error) {
                        case LOGIN_CANCELLED -> "declined";
                        case MESSAGE_EXPIRED -> "late";
                        case ATTRIBUTE_MISSING, SUBJECT_UNUSABLE -> "withheld";
                        case PID_EXPIRED, PID_REVOKED, PID_SUSPENDED -> "revoked";
                        case PID_STATUS_UNKNOWN -> "unchecked";
                        case BROWSER_WRONG -> "strayed";
                        case WALLET_REFUSED -> "failed";
                        default -> "refused";
                    };
        }
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String title(View view) {
        return view.text(standing.key());
    }

    public boolean isWaiting() {
        return standing instanceof Link || standing instanceof Scan;
    }
}
