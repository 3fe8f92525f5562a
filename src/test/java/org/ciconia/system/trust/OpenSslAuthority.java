package org.ciconia.system.trust;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;

/** An invented country's authority, whose certificates, lists and OCSP answers are all OpenSSL's work. */
final class OpenSslAuthority implements AutoCloseable {
    static final String BRAINPOOL = "ec -pkeyopt ec_paramgen_curve:brainpoolP256r1";
    static final String NIST = "ec -pkeyopt ec_paramgen_curve:P-256";
    static final String RSA = "rsa:3072";

    private static final String SETTINGS = """
            [ca]
            default_ca = own
            [own]
            database = index.txt
            new_certs_dir = .
            certificate = root.pem
            private_key = root.key
            rand_serial = yes
            crlnumber = number.txt
            default_md = sha256
            default_days = 30
            default_crl_days = 7
            policy = any
            crl_extensions = list
            [any]
            commonName = supplied
            [listed]
            crlDistributionPoints = URI:%1$s/list.crl
            [asked]
            authorityInfoAccess = OCSP;URI:%1$s/ocsp
            [responder]
            extendedKeyUsage = OCSPSigning
            [list]
            issuingDistributionPoint = critical, @point
            [point]
            fullname = URI:%1$s/list.crl
            """;

    private final String openssl = Prerequisites.tool("openssl");
    private final Path folder = Files.createTempDirectory(Run.scratch(), "authority");
    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    private volatile boolean down;

    OpenSslAuthority(String keyType) throws IOException {
        Files.writeString(folder.resolve("ca.cnf"), SETTINGS.formatted(url()));
        Files.writeString(folder.resolve("index.txt"), "");
        Files.writeString(folder.resolve("number.txt"), "01\n");
        run("req -x509 -nodes -subj /CN=root -days 30 -keyout root.key -out root.pem -newkey " + keyType);
        issue("responder", "responder", keyType.equals(RSA) ? NIST : keyType);
        signList();
        server.createContext("/", this::answer);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    /** @param kind {@code listed} names a revocation list, and {@code asked} only an OCSP responder */
    Credential issue(String name, String kind, String keyType) {
        run("req -new -nodes -subj /CN=%1$s -keyout %1$s.key -out %1$s.csr -newkey %2$s".formatted(name, keyType));
        run("ca -config ca.cnf -batch -notext -extensions %2$s -in %1$s.csr -out %1$s.pem".formatted(name, kind));
        return new Credential(Pem.keys(file(name + ".key")).get(0), Pem.certificates(file(name + ".pem")));
    }

    synchronized void revoke(String name) {
        run("ca -config ca.cnf -revoke " + name + ".pem");
        signList();
    }

    void goDown() {
        down = true;
    }

    private void signList() {
        run("ca -config ca.cnf -gencrl -out list.pem");
        run("crl -in list.pem -outform DER -out list.crl");
    }

    private synchronized void answer(HttpExchange exchange) throws IOException {
        String name = exchange.getRequestURI().getPath().substring(1);
        if (name.equals("ocsp")) {
            Files.write(file("request"), exchange.getRequestBody().readAllBytes());
            run("ocsp -index index.txt -CA root.pem -rsigner responder.pem -rkey responder.key -ndays 1"
                    + " -reqin request -respout ocsp");
        }
        exchange.sendResponseHeaders(down ? 503 : 200, 0);
        Files.copy(file(name), exchange.getResponseBody());
        exchange.close();
    }

    private synchronized void run(String arguments) {
        List<String> command = new ArrayList<>(List.of(openssl));
        command.addAll(List.of(arguments.split(" ")));
        Run.of(new ProcessBuilder(command).directory(folder.toFile())).succeeded();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
