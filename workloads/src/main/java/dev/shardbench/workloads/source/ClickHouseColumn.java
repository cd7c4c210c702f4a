package dev.shardbench.workloads.source;

import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.NumericDomain;
import java.math.BigDecimal;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column of ClickHouse, and how its values look in the RowBinary format. A type with no
 * counterpart among ours is read as its text.
 */
public record ClickHouseColumn(String name, boolean list, boolean nullable, Encoding encoding)
    implements SqlSource.Column {
  /** The comment on a UInt8 that stands for Bool, which old versions lack. */
  public static final String BOOLEAN_COMMENT = "shardbench: boolean";

  /** The comment on an Int64 that stands for DateTime64(3), which old versions lack. */
  public static final String MILLISECONDS_COMMENT = "shardbench: epoch milliseconds";

  /**
   * Stands for a dot in the name of an array that we load. ClickHouse takes {@code a.b} and {@code
   * a.c} for one Nested, whose arrays must be equally long.
   */
  public static final String DOT = "__shardbench_dot__";

  private static final Pattern AGGREGATED =
      Pattern.compile("SimpleAggregateFunction\\(\\w+(?:\\([^)]*\\))?, (.*)\\)", Pattern.DOTALL);
  private static final Pattern WRAPPED = Pattern.compile("(\\w+)\\((.*)\\)", Pattern.DOTALL);
  private static final Pattern INTEGER = Pattern.compile("(U?)Int(\\d+)");
  private static final Pattern DECIMAL = Pattern.compile("Decimal\\((\\d+), (\\d+)\\)");
  private static final Pattern FINE_TIME = Pattern.compile("DateTime64\\((\\d).*");
  private static final BigDecimal MILLISECOND = BigDecimal.valueOf(1000);
  private static final BigDecimal SECOND = BigDecimal.valueOf(1_000_000);
  private static final BigDecimal DAY = BigDecimal.valueOf(86_400_000_000L);

  /**
   * One value on the wire.
   *
   * @param wireType ClickHouse's name for the type that is read, and that operands are sent in
   * @param grid for values that travel as a little-endian count of steps, {@code width} bytes long
   * @param conversion from an expression of the stored type to one of the wire type
   */
  public record Encoding(
      ColumnType type,
      String wireType,
      int width,
      @Nullable NumericDomain grid,
      UnaryOperator<String> conversion) {
    Encoding(ColumnType type, String wireType, int width, @Nullable NumericDomain grid) {
      this(type, wireType, width, grid, UnaryOperator.identity());
    }

    Encoding from(UnaryOperator<String> other) {
      return new Encoding(type, wireType, width, grid, other);
    }
  }

  static ClickHouseColumn of(String name, String written, String comment) {
    String declared = AGGREGATED.matcher(written).replaceFirst("$1");
    String element = inside("Array", declared);
    String plain = inside("LowCardinality", element);
    String value = inside("Nullable", plain);
    Encoding encoding =
        switch (comment) {
          case BOOLEAN_COMMENT -> encoding("Bool");
          case MILLISECONDS_COMMENT ->
              new Encoding(ColumnType.TIMESTAMP, "Int64", 8, NumericDomain.signed(64, MILLISECOND));
          default -> encoding(value);
        };
    return new ClickHouseColumn(name, !element.equals(declared), !value.equals(plain), encoding);
  }

  @Override
  public ColumnType type() {
    return encoding.type();
  }

  private static String inside(String wrapper, String type) {
    Matcher wrapped = WRAPPED.matcher(type);
    return wrapped.matches() && wrapped.group(1).equals(wrapper) ? wrapped.group(2) : type;
  }

  private static Encoding encoding(String type) {
    Matcher integer = INTEGER.matcher(type);
    if (integer.matches()) {
      int bits = Integer.parseInt(integer.group(2));
      boolean signed = integer.group(1).isEmpty();
      NumericDomain grid =
          signed
              ? NumericDomain.signed(bits, BigDecimal.ONE)
              : NumericDomain.unsigned(bits, BigDecimal.ONE);
      boolean fitsLong = bits < 64 || (bits == 64 && signed);
      return new Encoding(fitsLong ? ColumnType.INTEGER : ColumnType.DECIMAL, type, bits / 8, grid);
    }
    Matcher decimal = DECIMAL.matcher(type);
    if (decimal.matches()) {
      int precision = Integer.parseInt(decimal.group(1));
      int width = precision <= 9 ? 4 : precision <= 18 ? 8 : precision <= 38 ? 16 : 32;
      NumericDomain grid = NumericDomain.decimal(precision, Integer.parseInt(decimal.group(2)));
      String wireType = "Decimal" + Byte.SIZE * width + "(" + decimal.group(2) + ")";
      return new Encoding(ColumnType.DECIMAL, wireType, width, grid);
    }
    Matcher fineTime = FINE_TIME.matcher(type);
    if (fineTime.matches()) {
      int digits = Integer.parseInt(fineTime.group(1));
      if (digits > 6) {
        return encoding("DateTime64(6)").from(value -> "toDateTime64(" + value + ", 6)");
      }
      NumericDomain grid = NumericDomain.signed(64, BigDecimal.TEN.pow(6 - digits));
      return new Encoding(ColumnType.TIMESTAMP, "DateTime64(" + digits + ")", 8, grid);
    }
    return switch (type.startsWith("DateTime(") ? "DateTime" : type) {
      case "DateTime" ->
          new Encoding(ColumnType.TIMESTAMP, "DateTime", 4, NumericDomain.unsigned(32, SECOND));
      case "Date" -> new Encoding(ColumnType.TIMESTAMP, type, 2, NumericDomain.unsigned(16, DAY));
      case "Date32" -> new Encoding(ColumnType.TIMESTAMP, type, 4, NumericDomain.signed(32, DAY));
      case "Bool" ->
          new Encoding(ColumnType.BOOLEAN, "UInt8", 1, NumericDomain.unsigned(1, BigDecimal.ONE))
              .from(value -> "toUInt8(" + value + ")");
      case "Float32" -> new Encoding(ColumnType.FLOAT, type, 4, null);
      case "Float64" -> new Encoding(ColumnType.DOUBLE, type, 8, null);
      case "UUID" -> new Encoding(ColumnType.UUID, type, 16, null);
      case "String" -> new Encoding(ColumnType.TEXT, type, 0, null);
      default -> encoding("String").from(value -> "toString(" + value + ")");
    };
  }
}
