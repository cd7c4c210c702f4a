package dev.shardbench.engine.join.projection;

/** The work of one request's projection so far. Only the calling thread counts into it. */
final class Tally {
  long tuples;
  long objects;
  long fetchingNanos;
}
