package dev.shardbench.workloads.worker;

import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.workloads.targets.CallException;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.Optional;
import java.util.regex.Pattern;

/** Words a failure for a user. */
public final class Messages {
  private static final Pattern NO_SPACE =
      Pattern.compile("No space left on device|Disk quota exceeded");
  private static final String FULL = "The temporary folder is full: ";

  /** A server whose disk is full fails in many ways, and may free a little as it does. */
  private static final long MIN_FREE_BYTES = 16 << 20;

  /** A process that a signal ends has this status, plus the signal's number. */
  private static final int SIGNALLED = 128;

  private static final int SIGKILL = 9;

  private Messages() {}

  /** Our own exceptions are written for users. Any other is named as a fault of ours. */
  public static String of(Throwable thrown) {
    String message = message(thrown);
    File temporary = new File(System.getProperty("java.io.tmpdir"));
    boolean full =
        ranOutOfSpace(thrown)
            || (temporary.getTotalSpace() > 0 && temporary.getUsableSpace() < MIN_FREE_BYTES);
    String advice = "Make room, or name another with SHARDBENCH_OPTS=-Djava.io.tmpdir=DIR";
    return full && !message.contains(FULL)
        ? message + ". " + FULL + temporary + ". " + advice
        : message;
  }

  private static String message(Throwable thrown) {
    if (thrown instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      IOException cause = unchecked.getCause();
      return (cause.toString().equals(thrown.getMessage()) ? "" : thrown.getMessage() + ": ")
          + message(cause);
    }
    if (thrown instanceof FileSystemException system) {
      return system.getFile() + ": " + AtomicFile.cause(system);
    }
    return isInternal(thrown)
        ? "a fault in Shardbench itself: " + thrown + ". --verbose shows where"
        : String.valueOf(thrown.getMessage());
  }

  /** Whether it is a fault in Shardbench, and not in its input or its surroundings. */
  private static boolean isInternal(Throwable thrown) {
    return !(thrown.getClass().getName().startsWith("dev.shardbench.")
        || thrown instanceof IOException
        || thrown instanceof UncheckedIOException
        // A build that lacks one of its jars.
        || thrown.getCause() instanceof ClassNotFoundException);
  }

  /**
   * The stack trace of such a fault, in this process or in a worker; empty for any other failure.
   */
  public static Optional<String> internalTrace(Throwable thrown) {
    if (!isInternal(thrown)) {
      return Optional.ofNullable(
          thrown instanceof CallException call ? call.problem().trace() : null);
    }
    StringWriter text = new StringWriter();
    thrown.printStackTrace(new PrintWriter(text));
    return Optional.of(text.toString());
  }

  /** Results are written by {@link AtomicFile}, which names their folder. All else is temporary. */
  private static boolean ranOutOfSpace(Throwable thrown) {
    for (Throwable each = thrown;
        each != null && !(each instanceof AtomicFile.WriteException);
        each = each.getCause()) {
      if (each instanceof IOException
          && NO_SPACE.matcher(String.valueOf(each.getMessage())).find()) {
        return true;
      }
    }
    return false;
  }

  /** How a process ended, as a clause to follow its name. */
  static String ending(int status) {
    if (status <= SIGNALLED) {
      return "ended with status " + status;
    }
    return "was killed by signal "
        + (status - SIGNALLED)
        + (status - SIGNALLED == SIGKILL ? ", which the system sends when memory runs out" : "");
  }
}
