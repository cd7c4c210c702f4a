package dev.shardbench.reports.run;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The sampled Java stacks of one request on one variant. Times are for one call.
 *
 * @param frames a tree in which each frame is followed by those that it calls, without the smallest
 * @param methodNanos the time in the busiest methods themselves
 */
public record StackProfile(long samples, List<Frame> frames, Map<String, Double> methodNanos) {
  /** {@code nanos} include its callees. A thread's first method has depth 0. */
  public record Frame(int depth, String method, double nanos) {}

  public StackProfile {
    for (int i = 0; i < frames.size(); i++) {
      if (frames.get(i).depth() < 0
          || frames.get(i).depth() > (i == 0 ? 0 : frames.get(i - 1).depth() + 1)) {
        throw new IllegalArgumentException("the frames are no tree");
      }
    }
    frames = List.copyOf(frames);
    methodNanos = Collections.unmodifiableMap(new TreeMap<>(methodNanos));
  }
}
