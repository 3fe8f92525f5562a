package org.ciconia.node.source.wallet;

/** The node's addresses that a wallet is told. */
final class WalletPaths {
    static final String REQUEST = "/wallet/request/";
    static final String RESPONSE = "/wallet/response/";
    static final String RETURN = "/wallet/return";
    static final String CODE = "response_code";

    private WalletPaths() {}

    static String returnWith(String code) {
        return RETURN + "?" + CODE + "=" + code;
    }
}
