package org.ciconia.loadtest.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DescribedLoginTest {
    private static final String PAGE = """
            <form method=post action=/language><button name=to value=de>Deutsch</button></form>
            <form method=POST action="?">
              <input type=hidden name=state value="a&amp;b"><input name=user><input type=password name=pass>
              <input type=checkbox name=remember><select name=realm><option value=x><option value=y selected></select>
              <input type=submit name=go value=Go><input type=submit name=cancel value=Cancel>
            </form>""";

    private final Call page = new Call(URI.create("http://localhost/idp/login?old=1"), null);
    private Script script;

    @BeforeEach
    void describe(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("login.yml"),
                "start: http://localhost/\nfields:\n  user: ${name}\n  pass: 007\nsuccess: Hello, ${name}\n");
        script = new DescribedLogin(file, Optional.of(Files.writeString(folder.resolve("c.csv"), "Name\nPeña $1\n")))
                .next();
    }

    @Test
    void fillsTheRightFormAsABrowserWouldAndOnlyOnce() {
        Call post = ((Move.Go) script.after(page, new Answer(200, null, PAGE))).call();

        assertThat(post.url()).hasToString("http://localhost/idp/login?");
        assertThat(Call.encoded(post.form())).isEqualTo("state=a%26b&realm=y&user=Pe%C3%B1a+%241&pass=007&go=Go");
        assertThat(script.after(post, new Answer(200, null, PAGE)))
                .isEqualTo(new Move.Fail("the form with user and pass came back"));
    }

    @Test
    void aHopsNameHoldsNoSessionId() {
        assertThat(new Call(URI.create("http://localhost/SSO;jsessionid=ABC/x?SAMLRequest=y"), null).request())
                .isEqualTo("GET /SSO/x");
    }

    @Test
    void succeedsOnlyOnTheProofWithStatus200() {
        assertThat(script.after(page, new Answer(200, null, "<p>Hello,\n <b>Pe&ntilde;a $1</b>")))
                .isEqualTo(new Move.Succeed());
        assertThat(script.after(page, new Answer(500, null, "Hello, Peña $1"))).isEqualTo(new Move.Fail("HTTP 500"));
        assertThat(script.after(page, new Answer(200, null, "Hello, Ana"))).isInstanceOf(Move.Fail.class);
    }

    @ParameterizedTest
    @CsvSource({
        "https://Named.example/a, true",
        "http://[::1]:1/, true",
        "http://127.0.0.9/, true",
        "https://other.example/, false",
        "http://127.0.0.1.other.example/, false",
        "ftp://named.example/, false"
    })
    void loadGoesOnlyToLoopbackAndNamedHosts(URI url, boolean allowed) {
        assertThat(new Hosts(Set.of("named.example")).allow(url)).isEqualTo(allowed);
    }
}
