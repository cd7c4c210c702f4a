package dev.shardbench.workloads.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.reports.run.Machine;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import javax.management.JMException;

/** The machine that drives the run. */
final class ThisMachine {
  static final Machine DESCRIPTION =
      new Machine(
          System.getProperty("os.name") + " " + System.getProperty("os.version"),
          processor(),
          Runtime.getRuntime().availableProcessors(),
          memoryBytes(),
          System.getProperty("java.vm.name") + " " + Runtime.version());

  private ThisMachine() {}

  private static long memoryBytes() {
    try {
      return (Long)
          ManagementFactory.getPlatformMBeanServer()
              .getAttribute(
                  ManagementFactory.getOperatingSystemMXBean().getObjectName(), "TotalMemorySize");
    } catch (JMException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The JVM knows only the architecture. Linux's lscpu knows the model too. */
  private static String processor() {
    String architecture = System.getProperty("os.arch");
    try (BufferedReader lscpu = new ProcessBuilder("lscpu").start().inputReader(UTF_8)) {
      return lscpu
          .lines()
          .filter(line -> line.startsWith("Model name:"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip() + ", " + architecture)
          .findFirst()
          .orElse(architecture);
    } catch (IOException e) {
      return architecture;
    }
  }
}
