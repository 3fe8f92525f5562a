package org.ciconia.node.source.wallet;

import jakarta.servlet.http.HttpServletRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.wallet.request.RequestObjects;
import org.ciconia.wallet.response.WalletResponse;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Failures;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;

/** The two calls that a wallet makes itself. Their errors are OAuth's, and never pages. */
@Controller
record WalletEndpoints(Exchanges exchanges, Failures failures, ServerSettings server) {

    @GetMapping(WalletPaths.REQUEST + "{key}")
    ResponseEntity<String> request(@PathVariable String key) {
        return ResponseEntity.ok()
                .header(HttpHeaders.CONTENT_TYPE, RequestObjects.MEDIA_TYPE)
                .body(exchanges.open(key).attempt().signed());
    }

    @PostMapping(WalletPaths.RESPONSE + "{key}")
    ResponseEntity<Map<String, String>> response(@PathVariable String key, HttpServletRequest http) {
        WalletResponse response = new WalletResponse(
                Browser.field(http, "response"), Browser.field(http, "error"), Browser.field(http, "state"));
        Exchanges.Exchange exchange = exchanges.open(key);
        Exchanges.Receipt receipt = exchanges.answer(exchange, response);
        Optional<Refusal> failedCheck = receipt.refusal().filter(refusal -> !isWalletsOwn(refusal));

        Map<String, String> body =
                new LinkedHashMap<>(failedCheck.map(WalletEndpoints::errorOf).orElse(Map.of()));
        if (exchange.attempt().device() == Device.SAME) {
            body.put("redirect_uri", server.url() + WalletPaths.returnWith(receipt.code()));
        }
        return json(failedCheck.isPresent() ? HttpStatus.BAD_REQUEST : HttpStatus.OK, body);
    }

    @ExceptionHandler
    ResponseEntity<Map<String, String>> failed(Throwable thrown, HttpServletRequest http) {
        Refusal refusal = failures.record(failures.refusalOf(thrown), http);
        return json(statusOf(refusal.error()), errorOf(refusal));
    }

    /** A wallet's error is a proper answer, which OpenID4VP has us take with 200. */
    private static boolean isWalletsOwn(Refusal refusal) {
        return refusal.error() == ErrorCode.LOGIN_CANCELLED || refusal.error() == ErrorCode.WALLET_REFUSED;
    }

    private static HttpStatus statusOf(ErrorCode error) {
        return switch (error) {
            case BUSY, UNAVAILABLE -> HttpStatus.SERVICE_UNAVAILABLE;
            case INTERNAL_ERROR -> HttpStatus.INTERNAL_SERVER_ERROR;
            default -> HttpStatus.BAD_REQUEST;
        };
    }

    private static Map<String, String> errorOf(Refusal refusal) {
        String error = switch (statusOf(refusal.error())) {
            case SERVICE_UNAVAILABLE -> "temporarily_unavailable";
            case INTERNAL_SERVER_ERROR -> "server_error";
            default -> "invalid_request";
        };
        return Map.of(
                "error",
                error,
                "error_description",
                refusal.error().disclosed().code() + " (reference " + refusal.reference() + ")");
    }

    private static ResponseEntity<Map<String, String>> json(HttpStatus status, Map<String, String> body) {
        return ResponseEntity.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .body(body);
    }
}
