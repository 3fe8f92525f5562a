import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Packages the programs if a source is newer than a jar. Run from source, in Java 11 so that it can say "too old". */
public final class Build {
    private static final List<String> LIBRARIES = List.of(
            "identity-core",
            "fetch",
            "saml-core",
            "oidc-core",
            "wallet-core",
            "common",
            "web-core",
            "registry",
            "cli-core",
            "devkit",
            "netlab");
    private static final List<String> PROGRAMS = List.of("sp-portal", "peps-proxy", "idp-mock", "cli");

    private final Path home;
    private final List<String> programs = new ArrayList<>(PROGRAMS);

    /** Only a command that needs the sensors or the load kit waits for their build. */
    private Build(Path home, List<String> words) {
        this.home = home;
        if (words.stream().anyMatch(word -> word.toLowerCase(Locale.ROOT).contains("sensors"))) {
            programs.add("sensors");
        }
        if (words.contains("knee") || (words.containsAll(List.of("net", "login")) && !words.contains("--quick"))) {
            programs.add("loadtest");
        }
    }

    public static void main(String[] args) throws Exception {
        if (Runtime.version().feature() < 17) {
            fail("this is Java " + Runtime.version().feature() + ". Install JDK 17 or later.");
        }
        Build build = new Build(Path.of(args[0]), List.of(args).subList(1, args.length));
        // A running demo can be seen and stopped even while the sources do not compile.
        boolean onlyLooks =
                Stream.of(args).anyMatch(List.of("down", "status")::contains) && Files.exists(build.jar("cli"));
        if (!onlyLooks && build.isStale()) {
            build.runAlone();
        }
    }

    /** Two Maven runs in one checkout would overwrite each other's jars. */
    private void runAlone() throws IOException, InterruptedException {
        Path lock = Files.createDirectories(home.resolve("target")).resolve("build.lock");
        try (var channel = new FileOutputStream(lock.toFile()).getChannel()) {
            if (channel.tryLock() == null) {
                System.err.println("Waiting for another command that is building Ciconia.");
                channel.lock();
            }
            if (isStale()) {
                run();
            }
        }
    }

    private boolean isStale() throws IOException {
        long newest = modified(home.resolve("pom.xml"));
        try (Stream<Path> shipped = Files.walk(home.resolve("infra"))) {
            newest = shipped.mapToLong(Build::modified).reduce(newest, Math::max);
        }
        List<String> modules = new ArrayList<>(LIBRARIES);
        modules.addAll(programs);
        for (String module : modules) {
            newest = Math.max(newest, modified(home.resolve(module + "/pom.xml")));
            try (Stream<Path> sources = Files.walk(home.resolve(module + "/src/main"))) {
                newest = sources.mapToLong(Build::modified).reduce(newest, Math::max);
            }
        }
        return programs.stream().map(this::jar).mapToLong(Build::modified).min().orElse(0) < newest;
    }

    private void run() throws IOException, InterruptedException {
        System.err.println("Building Ciconia. The first time takes a few minutes, while Maven fetches libraries.");
        long began = System.currentTimeMillis();
        Path log = Files.createDirectories(home.resolve("target")).resolve("build.log");
        Process maven = new ProcessBuilder(
                        maven(),
                        "-B",
                        "-Dmaven.test.skip",
                        "-Dcyclonedx.skip",
                        "-pl",
                        String.join(",", programs),
                        "-am",
                        "package")
                .directory(home.toFile())
                .redirectErrorStream(true)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(maven::destroy));
        try (var lines = new java.util.Scanner(maven.getInputStream());
                var out = Files.newBufferedWriter(log)) {
            while (lines.hasNextLine()) {
                String line = lines.nextLine();
                out.write(line + "\n");
                if (line.matches("\\[INFO] Building \\S+ \\S+ +\\[\\d+/\\d+]")) {
                    System.err.println("  " + line.replaceAll(".* Building (\\S+) \\S+ +(.*)", "$2 $1"));
                }
            }
        }
        if (maven.waitFor() != 0) {
            fail("the build failed. Maven's output is in " + log);
        }
        // Maven leaves a jar alone when its own inputs have not changed.
        for (String program : programs) {
            Files.setLastModifiedTime(jar(program), FileTime.fromMillis(began));
        }
    }

    private static String maven() {
        String name = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
        String known = System.getProperty("maven.home");
        String folders = known == null ? System.getenv().getOrDefault("PATH", System.getenv("Path")) : known + "/bin";
        String found = Arrays.stream(String.valueOf(folders).split(File.pathSeparator))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .map(File::getPath)
                .findFirst()
                .orElse(null);
        if (found == null) {
            fail("Maven is not on the PATH. Install Maven 3.8.7 or later.");
        }
        return found;
    }

    private Path jar(String program) {
        return home.resolve(program + "/target/" + program + "-app.jar");
    }

    /** Zero for a missing file. */
    private static long modified(Path file) {
        return file.toFile().lastModified();
    }

    private static void fail(String message) {
        System.err.println("ciconia: " + message);
        System.exit(1);
    }
}
