package dev.shardbench.workloads.answers;

/** How far two right answers may differ in the order of their hits. */
enum Reordering {
  /** Only hits that tie on both sides may swap. */
  NONE,
  /** The same documents match, but their scores may rank them differently. */
  BY_SCORE,
  /** The order may differ, and so may the documents that match. */
  ANY
}
