package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.index.DateMath;
import dev.shardbench.engine.index.IpAddress;
import dev.shardbench.engine.json.Scalar;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParseException;
import java.util.Locale;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Parses values in a request and formats those in a response. Not thread-safe. */
public sealed interface ValueFormat {

  /** The text for an {@code _as_string} member, or null if the response has none. */
  @Nullable String format(double value);

  default @Nullable String format(BucketKey key) {
    if (key instanceof BucketKey.Integral whole) {
      return format((double) whole.value());
    }
    return key instanceof BucketKey.Floating real ? format(real.value()) : null;
  }

  /** The string that a term stands for. */
  default String text(BytesRef term) {
    return term.utf8ToString();
  }

  /** The key as one JSON value: its text if it has one, and otherwise the number or the boolean. */
  default Object shown(BucketKey key) {
    String formatted = key instanceof BucketKey.Text term ? text(term.value()) : format(key);
    if (formatted != null) {
      return this instanceof Booleans ? Boolean.valueOf(formatted) : formatted;
    }
    return key instanceof BucketKey.Integral whole
        ? (Object) whole.value()
        : (Object) ((BucketKey.Floating) key).value();
  }

  default BytesRef parseTerm(Scalar value) {
    return new BytesRef(value.text());
  }

  double parseDouble(Scalar value);

  /** A fraction is cut off. */
  default long parseLong(Scalar value) {
    return (long) parseDouble(value);
  }

  /** Numbers as they are. */
  record Plain() implements ValueFormat {
    @Override
    public @Nullable String format(double value) {
      return null;
    }

    @Override
    public double parseDouble(Scalar value) {
      try {
        return new BigDecimal(value.text().trim()).doubleValue();
      } catch (NumberFormatException e) {
        throw value.invalid("[" + value.text() + "] is not a number");
      }
    }

    @Override
    public long parseLong(Scalar value) {
      try {
        return Long.parseLong(value.text());
      } catch (NumberFormatException e) {
        return (long) parseDouble(value);
      }
    }
  }

  /** Numbers in a pattern such as {@code 0.00}. */
  record Decimal(DecimalFormat pattern) implements ValueFormat {
    static Decimal of(Scalar pattern) {
      try {
        return new Decimal(
            new DecimalFormat(pattern.text(), DecimalFormatSymbols.getInstance(Locale.ROOT)));
      } catch (IllegalArgumentException e) {
        throw pattern.invalid("not a number format: " + e.getMessage());
      }
    }

    @Override
    public String format(double value) {
      return pattern.format(value);
    }

    @Override
    public @Nullable String format(BucketKey key) {
      return key instanceof BucketKey.Integral whole
          ? pattern.format(whole.value())
          : ValueFormat.super.format(key);
    }

    @Override
    public double parseDouble(Scalar value) {
      try {
        return pattern.parse(value.text()).doubleValue();
      } catch (ParseException e) {
        throw value.invalid(
            "[" + value.text() + "] is not a number in the format [" + pattern.toPattern() + "]");
      }
    }
  }

  /** Epoch milliseconds, as dates or date math. */
  record Dates(DateMath dates) implements ValueFormat {
    @Override
    public String format(double value) {
      return dates.format().format((long) value, dates.zone());
    }

    @Override
    public double parseDouble(Scalar value) {
      return (double) parseLong(value);
    }

    @Override
    public long parseLong(Scalar value) {
      return value.as(text -> dates.resolve(text, false));
    }
  }

  /** IP addresses. */
  record Addresses() implements ValueFormat {
    @Override
    public @Nullable String format(double value) {
      return null;
    }

    @Override
    public String text(BytesRef term) {
      return IpAddress.text(term.utf8ToString());
    }

    @Override
    public BytesRef parseTerm(Scalar value) {
      return new BytesRef(value.as(IpAddress::term));
    }

    @Override
    public double parseDouble(Scalar value) {
      throw value.invalid("an IP address is not a number");
    }
  }

  /** 0 and 1, as false and true. */
  record Booleans() implements ValueFormat {
    @Override
    public String format(double value) {
      return Boolean.toString(value != 0);
    }

    @Override
    public double parseDouble(Scalar value) {
      return switch (value.text()) {
        case "true" -> 1;
        case "false" -> 0;
        default -> throw value.invalid("[" + value.text() + "] is not true or false");
      };
    }
  }
}
