package dev.shardbench.datasets.grow;

import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** What the sample tells of one field, and the values that it gives to grown documents. */
final class Field {
  /** Gives a value of the sample, or a new one in its place. */
  interface Source {
    /** The random number is one document's, and the serial number is no other's. */
    String value(long random, long serial);
  }

  private static final Set<String> STRINGS =
      Set.of(
          "",
          "keyword",
          "text",
          "match_only_text",
          "wildcard",
          "search_as_you_type",
          "flattened",
          "flat_object");
  private static final Set<String> NUMBERS =
      Set.of(
          "long",
          "integer",
          "short",
          "byte",
          "unsigned_long",
          "double",
          "float",
          "half_float",
          "scaled_float",
          "geo_point");

  /** How often a new value is drawn again while the sample has it already. */
  private static final int ATTEMPTS = 4;

  private final Counts counts;
  private final long salt;
  private final Values values;
  private final boolean isDate;
  private final boolean mayCount;
  private final UnseenValues unseen = new UnseenValues();
  private final Ids ids;
  private boolean ordered;

  /** The type is the mapping's, or empty. The first value tells what the type leaves open. */
  Field(String type, Scalar first, Counts counts, long salt) {
    this.counts = counts;
    this.salt = salt;
    boolean open = STRINGS.contains(type);
    boolean written = Notation.ofDate(first.text()) != null;
    // A date that is a number counts from 1970, unless it is as short as 20240131.
    boolean counted = !first.quoted() && first.text().length() >= 10;
    isDate = type.matches("date(_nanos)?") ? written || counted : open && written;
    if (isDate) {
      values = new Quantities(written ? Notation::ofDate : Notation::ofNumber);
    } else if (NUMBERS.contains(type)
        || (open && (!first.quoted() || first.text().matches("-?\\d+\\.\\d+")))) {
      values = new Quantities(Notation::ofNumber);
    } else if (open) {
      values = strings(new Keys(counts, salt), new Prose(counts, salt));
    } else {
      values = type.equals("ip") ? Keys::addressesLike : Values.FIXED;
    }
    mayCount = !isDate && (open || type.matches("long|integer|unsigned_long"));
    ids = new Ids(counts, ~salt);
  }

  private static Values strings(Keys keys, Prose prose) {
    return new Values() {
      @Override
      public void learn(String text) {
        of(text).learn(text);
      }

      @Override
      public void fit() {
        keys.fit();
        prose.fit();
      }

      @Override
      public LongFunction<String> like(String text) {
        return of(text).like(text);
      }

      private Values of(String text) {
        return text.indexOf(' ') < 0 ? keys : prose;
      }
    };
  }

  void learn(String text) {
    unseen.add(counts.add(Hashes.of(salt, text)));
    values.learn(text);
    if (mayCount && !unseen.hasRepeats() && ids.areNumbered()) {
      ids.learn(text);
    }
  }

  void fit() {
    unseen.fit();
    values.fit();
    ordered = isDate && values instanceof Quantities dates && dates.isOrdered();
  }

  /** Whether it should have new values, and none can be made. */
  boolean repeatsRareValues() {
    return values == Values.FIXED && unseen.areMostlyRare();
  }

  /** Whether it can take any id that resembles its values. */
  boolean takesIds() {
    return mayCount;
  }

  /** Its dates, if the documents are in their order. */
  @Nullable Quantities order() {
    return ordered ? (Quantities) values : null;
  }

  /** Null if the value always stays. */
  @Nullable Source like(String text) {
    long hash = Hashes.of(salt, text);
    int count = Math.max(1, counts.of(hash));
    if (count > UnseenValues.RARE) {
      return null;
    }
    boolean filled = values.isFilledBy(unseen.population());
    if (mayCount
        && !unseen.hasRepeats()
        && ids.areNumbered()
        && (filled || !(values instanceof Quantities))) {
      LongFunction<String> counted = ids.like(text);
      return (random, serial) -> counted.apply(serial);
    }
    LongFunction<String> maker = values.like(text);
    int attempts = filled || !unseen.hasRepeats() ? 1 : ATTEMPTS;
    return (random, serial) -> {
      long choice = unseen.choose(count, random);
      if (choice == UnseenValues.KEEP) {
        return text;
      }
      long draw = Hashes.of(hash, filled ? random : choice);
      String made = maker.apply(draw);
      for (int i = 1; i < attempts && counts.of(Hashes.of(salt, made)) > 0; i++) {
        made = maker.apply(Hashes.of(draw, i));
      }
      return made;
    };
  }
}
