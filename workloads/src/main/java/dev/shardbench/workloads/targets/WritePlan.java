package dev.shardbench.workloads.targets;

import dev.shardbench.workloads.operation.WriteMix;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What one variant is sent while its searches are timed.
 *
 * @param rate documents a second; 0 for a variant with no writes, in an experiment that has some
 * @param routingFields those of any variant, which a partial update leaves as they are
 */
public record WritePlan(String index, double rate, WriteMix mix, Set<String> routingFields) {
  private static final double BULKS_A_SECOND = 10;
  private static final double MAX_BULK_SIZE = 1000;

  public static WritePlan none(String index) {
    return new WritePlan(index, 0, WriteMix.NONE, Set.of());
  }

  /** A block of this length, with the lead-in before it. */
  public static Duration writingTime(Duration block) {
    return block.plus(block.dividedBy(4));
  }

  /** The documents in each bulk of so long a time. */
  public List<Integer> bulkSizes(Duration length) {
    double size = rate / bulksASecond();
    return IntStream.range(0, (int) Math.ceil(length.toNanos() / 1e9 * bulksASecond()))
        .mapToObj(bulk -> (int) (Math.round((bulk + 1) * size) - Math.round(bulk * size)))
        .toList();
  }

  /** When this bulk is due. */
  public long startNanos(int bulk) {
    return (long) (bulk * 1e9 / bulksASecond());
  }

  private double bulksASecond() {
    return Math.min(rate, Math.max(BULKS_A_SECOND, rate / MAX_BULK_SIZE));
  }

  /** For the report's conditions. */
  public String text() {
    DecimalFormat plain =
        new DecimalFormat("#,##0.###", DecimalFormatSymbols.getInstance(Locale.ROOT));
    return rate == 0
        ? "none"
        : plain.format(rate)
            + "/s to "
            + index
            + mix.shares().entrySet().stream()
                .map(
                    each ->
                        ", "
                            + plain.format(100 * each.getValue())
                            + "% of them "
                            + each.getKey().replace('_', ' '))
                .collect(Collectors.joining());
  }
}
