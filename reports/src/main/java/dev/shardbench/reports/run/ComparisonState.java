package dev.shardbench.reports.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a comparison is, while it is being measured.
 *
 * @param baseline null for a variant that is compared with nothing
 * @param needs what could settle it, the most useful first; none once it is settled, or nothing
 *     could
 */
public record ComparisonState(
    String request, String variant, @Nullable String baseline, boolean settled, List<Need> needs) {
  /** A JVM's luck is not known from fewer launches. */
  public static final int MIN_LAUNCHES = 3;

  public enum Need {
    ROUNDS,
    /** Fresh JVMs for both sides. */
    LAUNCH,
    /** Both sides' indices built again. */
    INDEX_BUILD
  }
}
