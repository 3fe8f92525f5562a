package org.ciconia.loadtest.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A login counts only if it went through the wallet and the portal shows its citizen. */
class WalletLoginTest {
    private static final String SIGNED_IN = "<dl data-signed-in=high><dd data-attribute=eIdentifier data-value=DE/DE/1>"
            + "<dd data-attribute=surname data-value=Brückenau></dl>";

    private final WholeLogin.Citizen ilse =
            new WholeLogin.Citizen("DE", Map.of("username", "ilse"), Map.of("surname", Set.of("Brückenau")));
    private final Script script = new WalletLogin(
                    new WholeLogin(URI.create("https://portal.example/login"), List.of(ilse.choosing("wallet"))))
            .next();

    @Test
    void itChoosesTheWalletFollowsItsLinkAndPicksTheCitizen() {
        Call choice = after(
                script.first(),
                page(
                        "<form method=post action=/login/idp><button name=idp value=mock></button><button name=idp value=wallet></button></form>"));
        assertThat(Call.encoded(choice.form())).isEqualTo("idp=wallet");

        Call link = after(
                choice,
                page(
                        "<a data-wallet href='https://mock.example/wallet/authorize?client_id=a&amp;request_uri=b'></a><form method=post></form>"));
        assertThat(link)
                .isEqualTo(
                        new Call(URI.create("https://mock.example/wallet/authorize?client_id=a&request_uri=b"), null));

        Call share = after(link, page("<form method=post><select name=username><option value=greta></select></form>"));
        assertThat(Call.encoded(share.form())).isEqualTo("username=ilse");

        Call back = after(share, new Answer(303, "https://node.example/wallet/return?response_code=c", ""));
        assertThat(script.after(back, page(SIGNED_IN))).isEqualTo(new Move.Succeed());
    }

    @Test
    void aLoginByAnotherWayDoesNotCount() {
        assertThat(script.after(script.first(), page(SIGNED_IN)))
                .isEqualTo(new Move.Fail("signed in without a wallet"));
    }

    @Test
    void aLinkToAnAppAndARefusedAnswerAreNamed() {
        assertThat(script.after(script.first(), page("<a data-wallet href='haip-vp://?client_id=a'></a>")))
                .isEqualTo(new Move.Fail("a link that only a wallet app can open"));
        assertThat(script.after(script.first(), page("<p data-wallet-error=invalid_request></p>")))
                .isEqualTo(new Move.Fail("the wallet's answer was refused with invalid_request"));
    }

    private Call after(Call call, Answer answer) {
        return ((Move.Go) script.after(call, answer)).call();
    }

    private static Answer page(String html) {
        return new Answer(200, null, html);
    }
}
