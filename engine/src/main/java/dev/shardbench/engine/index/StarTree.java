package dev.shardbench.engine.index;

import dev.shardbench.engine.json.InvalidInputException;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * OpenSearch's {@code star_tree} mapping: what the roll-up of each segment is grouped by, and
 * holds.
 *
 * @param dimensions with the date dimension last
 * @param metrics the statistics of each field
 */
public record StarTree(
    List<MappedField> dimensions,
    @Nullable DateDimension date,
    Map<MappedField, Set<Stat>> metrics) {

  /** The column with a cell's number of documents. No mapped name starts with a dot. */
  public static final String DOCUMENTS = ".documents";

  private static final long MINUTE = 60_000;
  private static final long DAY = 1440 * MINUTE;

  /** A number that is stored for each cell. */
  public enum Stat {
    COUNT,
    MIN,
    MAX,
    SUM,
    /** The rounding error of the sum. */
    SUM_ERROR;

    /** What must be stored for the metric aggregation of this type. */
    public static Set<Stat> named(String type) {
      return switch (type) {
        case "value_count" -> EnumSet.of(COUNT);
        case "min" -> EnumSet.of(MIN);
        case "max" -> EnumSet.of(MAX);
        case "sum" -> EnumSet.of(SUM, SUM_ERROR);
        case "avg" -> EnumSet.of(COUNT, SUM, SUM_ERROR);
        default ->
            throw new InvalidInputException(
                "unknown stat [" + type + "]; supported: min, max, sum, avg, value_count");
      };
    }

    public String column(String field) {
      return "." + name() + "." + field;
    }
  }

  /**
   * A date field that is rounded down in UTC: to {@code months} if above 0, or to {@code millis}.
   */
  public record DateDimension(String field, long millis, int months) {
    /** 5 January 1970, from which weeks and all shorter intervals can be counted. */
    private static final long MONDAY = 4 * DAY;

    public long floor(long instant) {
      if (months == 0) {
        return instant - Math.floorMod(instant - MONDAY, millis);
      }
      LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(instant, DAY));
      int month = 1 + (day.getMonthValue() - 1) / months * months;
      return LocalDate.of(day.getYear(), month, 1).toEpochDay() * DAY;
    }

    static DateDimension of(String field, String interval) {
      return switch (interval) {
        case "second" -> new DateDimension(field, 1000, 0);
        case "minute" -> new DateDimension(field, MINUTE, 0);
        case "quarter-hour" -> new DateDimension(field, 15 * MINUTE, 0);
        case "half-hour" -> new DateDimension(field, 30 * MINUTE, 0);
        case "hour" -> new DateDimension(field, 60 * MINUTE, 0);
        case "day" -> new DateDimension(field, DAY, 0);
        case "week" -> new DateDimension(field, 7 * DAY, 0);
        case "month" -> new DateDimension(field, DAY, 1);
        case "quarter" -> new DateDimension(field, DAY, 3);
        case "year" -> new DateDimension(field, DAY, 12);
        default ->
            throw new InvalidInputException(
                "unknown interval ["
                    + interval
                    + "]; supported: second, minute, quarter-hour, half-hour, hour, day, week, month, quarter, year");
      };
    }

    /** The longest interval that divides both. For weeks and months, that is a day. */
    DateDimension finest(DateDimension other) {
      return new DateDimension(
          field, Math.min(millis, other.millis), Math.min(months, other.months));
    }
  }

  /** What a segment's roll-ups may be grouped by, the one with the fewest cells first. */
  public List<StarTree> levels() {
    return date == null ? List.of(this) : List.of(withoutDate(), this);
  }

  /** There must be a date dimension. */
  public StarTree withoutDate() {
    return new StarTree(dimensions.subList(0, dimensions.size() - 1), null, metrics);
  }

  public boolean hasDimension(String field) {
    return dimensions.stream().anyMatch(dimension -> dimension.name().equals(field));
  }

  public Set<Stat> statsOf(@Nullable MappedField field) {
    return field == null ? Set.of() : metrics.getOrDefault(field, Set.of());
  }
}
