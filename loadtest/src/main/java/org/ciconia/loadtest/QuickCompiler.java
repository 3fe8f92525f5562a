package org.ciconia.loadtest;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.ReflectionException;

/** Keeps Java's optimising compiler from taking a target's CPU at moments of its own choosing. */
final class QuickCompiler {
    private QuickCompiler() {}

    /** A flag for the JVM would come too early, since only the options say whether the cores are shared. */
    static void only() throws IOException {
        Path directive =
                Files.writeString(Files.createTempFile("compiler", ".json"), "[{match: \"*.*\", c2: {Exclude: true}}]");
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "compilerDirectivesAdd",
                            new Object[] {new String[] {directive.toString()}},
                            new String[] {String[].class.getName()});
        } catch (ReflectionException lacking) {
            // A runtime without the jdk.jfr module has no such command. The run only costs it a little more CPU.
        } catch (JMException e) {
            throw new IllegalStateException(e);
        } finally {
            Files.delete(directive);
        }
    }
}
