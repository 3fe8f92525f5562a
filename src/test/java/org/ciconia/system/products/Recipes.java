package org.ciconia.system.products;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.ciconia.system.support.Demo;
import org.ciconia.testkit.Run;

/** The commands and files of a page of the manual, moved to this test's ports, so that the page says what was run. */
final class Recipes {
    private static final int DEMO_PORT = 8400;
    private static final int PRODUCTS_PORT = 9000;

    private final Demo demo = Demo.shared();
    private final int productsPort = Demo.freeBlock();
    private final String page;

    Recipes() {
        this("docs/products.md");
    }

    Recipes(String file) {
        page = Pattern.compile("(?<=localhost:)\\d+")
                .matcher(read(file))
                .replaceAll(found -> String.valueOf(port(Integer.parseInt(found.group()))));
    }

    /** The port that stands in for one on the page. */
    int port(int written) {
        return written < PRODUCTS_PORT ? demo.basePort() + written - DEMO_PORT : productsPort + written - PRODUCTS_PORT;
    }

    String url(int writtenPort, String path) {
        return "http://localhost:" + port(writtenPort) + path;
    }

    /** The block whose first line is a comment with this name. */
    String file(String name) {
        return only("(?s)(?<=\n# " + Pattern.quote(name) + "\n).*?(?=```)");
    }

    String element(String name) {
        return only("(?s)<" + name + " .*?</" + name + ">");
    }

    /** Runs the command that adds the party of this name. */
    void register(String name) {
        String command = only("(?m)(?<=^\\./ciconia ).* --id " + name + " (.*\\\\\n)*.*");
        demo.ciconia(command.split("[\\s\\\\]+")).succeeded();
    }

    private static String read(String file) {
        try {
            return Files.readString(Run.HOME.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String only(String pattern) {
        List<String> found = Pattern.compile(pattern)
                .matcher(page)
                .results()
                .map(MatchResult::group)
                .toList();
        assertThat(found).as("%s in the manual", pattern).hasSize(1);
        return found.get(0);
    }
}
