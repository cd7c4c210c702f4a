package dev.shardbench.reports.run;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Where a variant's calls are answered.
 *
 * @param nodes 0 if it has none, or does not tell
 * @param conditions those of the server, such as its address and its heap, in the order to show
 *     them
 */
public record Host(Kind kind, int nodes, Map<String, String> conditions) {
  public static final Host EMBEDDED = new Host(Kind.EMBEDDED, 0, Map.of());

  public enum Kind {
    /** In Shardbench's own processes, so it is no system that a user operates. */
    EMBEDDED,
    /** On a server that Shardbench started on this machine. */
    STARTED,
    /** On a server that was there already. */
    EXISTING
  }

  public Host {
    conditions = Collections.unmodifiableMap(new LinkedHashMap<>(conditions));
  }
}
