package dev.shardbench.ci.gate;

import dev.shardbench.workloads.provision.Scratch;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/**
 * A process that stands in for another job on a shared machine. On every core it works and rests by
 * turns, each for a random time of up to a second, and ends with its input.
 */
public final class Neighbour {
  private static final long MAX_NANOS = 1_000_000_000;

  private Neighbour() {}

  static void start(Scratch scratch, long seed) {
    String classPath = System.getProperty("java.class.path");
    String main = Neighbour.class.getName();
    try {
      scratch.start(
          new ProcessBuilder(Scratch.JAVA, "-Xmx32m", "-cp", classPath, main, Long.toString(seed)));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot start the neighbour process", e);
    }
  }

  public static void main(String[] arguments) throws IOException {
    Random seeds = new Random(Long.parseLong(arguments[0]));
    for (int core = 0; core < Runtime.getRuntime().availableProcessors(); core++) {
      Random random = new Random(seeds.nextLong());
      Thread burner = new Thread(() -> burn(random));
      burner.setDaemon(true);
      burner.start();
    }
    System.in.transferTo(OutputStream.nullOutputStream());
  }

  private static void burn(Random random) {
    while (true) {
      long end = System.nanoTime() + random.nextLong(MAX_NANOS);
      while (System.nanoTime() < end) {
        // Reading the clock is the work.
      }
      LockSupport.parkNanos(random.nextLong(MAX_NANOS));
    }
  }
}
