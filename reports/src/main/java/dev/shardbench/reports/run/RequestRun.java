package dev.shardbench.reports.run;

import java.util.List;
import java.util.Optional;

/** A request, with a measurement for each variant that ran it. */
public record RequestRun(String name, List<Measurement> measurements) {
  public RequestRun {
    measurements = List.copyOf(measurements);
  }

  public Optional<Measurement> measurement(String variant) {
    return measurements.stream().filter(each -> each.variant().equals(variant)).findFirst();
  }
}
