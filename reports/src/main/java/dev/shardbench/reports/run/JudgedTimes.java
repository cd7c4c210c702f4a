package dev.shardbench.reports.run;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/** What the times of one experiment say so far, at its full size wherever they can be projected. */
public interface JudgedTimes {
  /**
   * By request, the time of all its calls, which are as many as its weight. A request that is no
   * evidence is left out.
   */
  Map<String, Double> nanos(String variant);

  /** Over these requests, with the interval that a report would give. */
  Optional<TotalRatio> total(String variant, String baseline, Collection<String> requests);

  /** The same with a plain 95% interval of the rounds, which serves to choose but not to quote. */
  Optional<TotalRatio> roughTotal(String variant, String baseline, Collection<String> requests);
}
