package dev.shardbench.engine.trace;

import org.jspecify.annotations.Nullable;

/**
 * One way of answering part of a request, and on how many segments it was taken or declined.
 *
 * @param subject the part of the request, such as an aggregation's name
 * @param declinedBecause the condition that blocked the path, or null where it was taken
 */
public record PathDecision(
    String subject, String path, @Nullable String declinedBecause, long segments) {
  public boolean taken() {
    return declinedBecause == null;
  }

  PathDecision plus(PathDecision like) {
    return new PathDecision(subject, path, declinedBecause, segments + like.segments);
  }
}
