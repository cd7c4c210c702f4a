package dev.shardbench.engine.request;

import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.LimitExceededException;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** When a search's {@code timeout} ends, by {@link System#nanoTime}. */
public record Deadline(long startNanos, long timeoutNanos) {
  public static final Deadline NONE = new Deadline(0, Long.MAX_VALUE);

  private static final Pattern DURATION =
      Pattern.compile("(\\d{1,18})\\s*(nanos|micros|ms|s|m|h|d)");

  public static Deadline parse(JsonValue json, long startNanos) {
    if (json.text().equals("-1")) {
      return NONE;
    }
    Matcher matcher = DURATION.matcher(json.text().trim());
    if (!matcher.matches()) {
      throw json.expected("a whole number of nanos, micros, ms, s, m, h or d, such as 30s");
    }
    TimeUnit unit =
        switch (matcher.group(2)) {
          case "nanos" -> TimeUnit.NANOSECONDS;
          case "micros" -> TimeUnit.MICROSECONDS;
          case "ms" -> TimeUnit.MILLISECONDS;
          case "s" -> TimeUnit.SECONDS;
          case "m" -> TimeUnit.MINUTES;
          case "h" -> TimeUnit.HOURS;
          default -> TimeUnit.DAYS;
        };
    return new Deadline(startNanos, unit.toNanos(Long.parseLong(matcher.group(1))));
  }

  /** A search that is late fails, and returns no partial result. */
  public void check() {
    if (timeoutNanos != Long.MAX_VALUE && System.nanoTime() - startNanos > timeoutNanos) {
      throw new LimitExceededException("timeout", "the search took longer than its timeout");
    }
  }
}
