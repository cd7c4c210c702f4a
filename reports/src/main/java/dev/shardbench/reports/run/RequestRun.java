package dev.shardbench.reports.run;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A request, with a measurement for each variant that ran it.
 *
 * @param margin replaces the experiment's
 */
public record RequestRun(String name, @Nullable Double margin, List<Measurement> measurements) {
  public RequestRun {
    measurements = List.copyOf(measurements);
  }

  public Optional<Measurement> measurement(String variant) {
    return measurements.stream().filter(each -> each.variant().equals(variant)).findFirst();
  }
}
