package org.ciconia.node.source.wallet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.decoder.Decoder;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.ciconia.node.support.HandmadeClient;
import org.ciconia.node.support.HandmadeProvider;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.HandmadeAnswer;
import org.ciconia.testkit.TestBrowser;
import org.jsoup.nodes.Element;

/** A browser on the wallet's page, and the request that its link or its QR code leads to. */
record Visit(TestBrowser browser, BrowserRequest address, BrowserPage page, String link) {

    static Visit of(TestBrowser browser, BrowserRequest first) throws Exception {
        BrowserRequest address = browser.before("/step/wallet", first);
        BrowserPage page = browser.open(address);
        Element code = page.html().selectFirst("svg[data-qr]");
        return new Visit(
                browser,
                address,
                page,
                code == null ? page.html().expectFirst("a[data-wallet]").attr("href") : scan(code));
    }

    String requestUri() {
        return HandmadeProvider.fieldsOf(link.substring(link.indexOf('?') + 1)).get("request_uri");
    }

    AttemptKey key() {
        return AttemptKey.parse(requestUri().replaceAll(".*/", "")).orElseThrow();
    }

    HttpResponse<String> fetch() {
        assertThat(requestUri()).startsWith(TestNode.URL + "/");
        return TestNode.send(HttpRequest.newBuilder(URI.create(requestUri())));
    }

    HandmadeAnswer answer() {
        return AtWallet.wallet.answer(fetch().body());
    }

    HttpResponse<String> post(Map<String, String> form) {
        return HandmadeClient.post(WalletPaths.RESPONSE + key().inUrl(), form);
    }

    HttpResponse<String> post(HandmadeAnswer answer) {
        assertThat(answer.responseUri()).isEqualTo(TestNode.URL + WalletPaths.RESPONSE + key().inUrl());
        return post(Map.of("response", answer.response()));
    }

    /** Presents the usual credential, and halts before the browser comes back. */
    BrowserRequest present() {
        HttpResponse<String> receipt = post(answer());
        assertThat(receipt.statusCode()).as(receipt.body()).isEqualTo(200);
        return wayBackIn(receipt);
    }

    static BrowserRequest wayBackIn(HttpResponse<String> receipt) {
        return BrowserRequest.get(
                HandmadeClient.json(receipt).required("redirect_uri").asString());
    }

    BrowserPage reload() {
        return browser.open(address);
    }

    List<String> choices() {
        return reload().html().select("button[name=action]").eachAttr("value");
    }

    BrowserRequest choose(String action) {
        return reload().next().with("action", action);
    }

    private static String scan(Element svg) throws Exception {
        int margin = 4;
        BitMatrix modules = new BitMatrix(Integer.parseInt(svg.attr("viewBox").split(" ", -1)[2]) - 2 * margin);
        Pattern.compile("M(\\d+) (\\d+)h(\\d+)v1h-\\3z")
                .matcher(svg.expectFirst("path").attr("d"))
                .results()
                .forEach(run -> modules.setRegion(
                        Integer.parseInt(run.group(1)) - margin,
                        Integer.parseInt(run.group(2)) - margin,
                        Integer.parseInt(run.group(3)),
                        1));
        return new Decoder().decode(modules).getText();
    }
}
