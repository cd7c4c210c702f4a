package dev.shardbench.workloads.advise.rules;

import java.util.List;

/** Proposes changes of one sort. {@link Rules} lists them. */
public abstract class Rule {
  /** In the order in which they are applied. */
  public enum Kind {
    REWRITES,
    MAPPINGS,
    SETTINGS,
    LAYOUTS
  }

  /**
   * What reports say of a rule.
   *
   * @param reason why its changes keep the answers or, if they do not, what the caller gives up
   * @param cost beside the disk and the indexing time, which are measured
   */
  public record About(String name, Kind kind, String reason, String cost) {}

  private final About about;

  Rule(String name, Kind kind, String reason, String cost) {
    about = new About(name, kind, reason, cost);
  }

  public About about() {
    return about;
  }

  /** A change for each place that it concerns. One that it declines has the objections. */
  public abstract List<Change> propose(Setup setup);
}
