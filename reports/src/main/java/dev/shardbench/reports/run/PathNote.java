package dev.shardbench.reports.run;

import org.jspecify.annotations.Nullable;

/**
 * An execution path that was taken or declined.
 *
 * @param subject the aggregation or join
 * @param declined the reason, if the path was not taken
 * @param where such as "5 segments" or "shards 0, 1"
 */
public record PathNote(String subject, String path, @Nullable String declined, String where) {}
