package dev.shardbench.engine.join.projection;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.shardbench.engine.index.DateFormat;
import dev.shardbench.engine.memory.HeapBudget;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;

/**
 * The values of one field of one document, as a node of a DAG. A repetition is stored as a count
 * and a shared object as a reference, so memory grows with the documents read and not with the
 * response. Sizes saturate at {@link Long#MAX_VALUE}.
 */
sealed class ValueGraph {
  private static final ValueGraph[] NO_PARTS = {};

  /** The heap that a node and its array take, apart from the array's elements. */
  private static final long NODE_BYTES = 96;

  /** What a scalar takes on top: its encoded text, and its entry among the distinct values. */
  private static final long SCALAR_BYTES = 160;

  static final ValueGraph NONE = new ValueGraph(NO_PARTS);

  /** The elements of the JSON array that these values make. */
  long count;

  /** The strings, numbers and booleans in it, those inside objects included. */
  long scalars;

  /** Those of the scalars that have passed through a flat projection. */
  long flatScalars;

  /** The bytes of the elements, each with one separator. */
  private long bytes;

  private final ValueGraph[] parts;
  private int lastVisitor = -1;

  private ValueGraph(ValueGraph[] parts) {
    this.parts = parts;
    for (ValueGraph part : parts) {
      count = plus(count, part.count);
      scalars = plus(scalars, part.scalars);
      flatScalars = plus(flatScalars, part.flatScalars);
      bytes = plus(bytes, part.bytes);
    }
  }

  /** One value of a class that a {@code ColumnType} gives. */
  static ValueGraph scalar(Object value, HeapBudget budget) {
    ValueGraph scalar = new Scalar(value);
    budget.reserve(NODE_BYTES + SCALAR_BYTES + scalar.bytes);
    return scalar;
  }

  /** One object. It leaves out the members that have no values. */
  static ValueGraph object(SerializedString[] names, ValueGraph[] members, HeapBudget budget) {
    reserveNode(members.length, budget);
    return new Composite(names, members);
  }

  static ValueGraph concatenate(List<ValueGraph> parts, HeapBudget budget) {
    return switch (parts.size()) {
      case 0 -> NONE;
      case 1 -> parts.get(0);
      default -> {
        reserveNode(parts.size(), budget);
        yield new ValueGraph(parts.toArray(NO_PARTS));
      }
    };
  }

  private static void reserveNode(int parts, HeapBudget budget) {
    budget.reserve(NODE_BYTES + (long) Integer.BYTES * parts);
  }

  /** A column of flat tuples: {@code rounds} passes, with each value {@code each} times. */
  ValueGraph repeated(long each, long rounds, HeapBudget budget) {
    reserveNode(1, budget);
    return count == 0 ? NONE : new Repeated(this, each, rounds);
  }

  /** The length of what {@link #writeArray} writes. */
  long arrayBytes() {
    return plus(bytes, 1);
  }

  void writeArray(JsonGenerator json) throws IOException {
    json.writeStartArray();
    writeElements(json, 1);
    json.writeEndArray();
  }

  /** Counts the distinct scalars that this visitor has not met yet. Shared nodes cost one visit. */
  long visit(int visitor) {
    if (count == 0 || lastVisitor == visitor) {
      return 0;
    }
    lastVisitor = visitor;
    long distinct = this instanceof Scalar ? 1 : 0;
    for (ValueGraph part : parts) {
      distinct += part.visit(visitor);
    }
    return distinct;
  }

  /** A plain node is the concatenation of its parts. */
  void writeElements(JsonGenerator json, long each) throws IOException {
    for (ValueGraph part : parts) {
      part.writeElements(json, each);
    }
  }

  static long plus(long left, long right) {
    long sum = left + right;
    return sum < 0 ? Long.MAX_VALUE : sum;
  }

  static long times(long left, long right) {
    long product = left * right;
    return Math.multiplyHigh(left, right) != 0 || product < 0 ? Long.MAX_VALUE : product;
  }

  private static final class Scalar extends ValueGraph {
    private final SerializedString text;
    private final boolean quoted;

    Scalar(Object value) {
      super(NO_PARTS);
      text =
          new SerializedString(
              value instanceof Instant instant
                  ? DateFormat.DEFAULT.format(instant.toEpochMilli(), ZoneOffset.UTC)
                  : value.toString());
      quoted = !(value instanceof Number || value instanceof Boolean);
      count = 1;
      scalars = 1;
      super.bytes = (quoted ? text.asQuotedUTF8().length + 2L : text.charLength()) + 1;
    }

    @Override
    void writeElements(JsonGenerator json, long each) throws IOException {
      for (long i = 0; i < each; i++) {
        if (quoted) {
          json.writeString(text);
        } else {
          json.writeRawValue(text);
        }
      }
    }
  }

  private static final class Composite extends ValueGraph {
    private final SerializedString[] names;

    Composite(SerializedString[] names, ValueGraph[] members) {
      super(members);
      this.names = names;
      long punctuation = count == 0 ? "{},".length() : "{,".length();
      for (int i = 0; i < members.length; i++) {
        if (members[i].count > 0) {
          punctuation += names[i].asQuotedUTF8().length + "\"\":".length();
          punctuation += members[i].count > 1 ? "[]".length() : 0;
        }
      }
      count = 1;
      super.bytes = plus(super.bytes, punctuation);
    }

    @Override
    void writeElements(JsonGenerator json, long each) throws IOException {
      for (long i = 0; i < each; i++) {
        json.writeStartObject();
        for (int position = 0; position < names.length; position++) {
          ValueGraph member = super.parts[position];
          if (member.count > 0) {
            json.writeFieldName(names[position]);
            if (member.count == 1) {
              member.writeElements(json, 1);
            } else {
              member.writeArray(json);
            }
          }
        }
        json.writeEndObject();
      }
    }
  }

  private static final class Repeated extends ValueGraph {
    private final long each;
    private final long rounds;

    Repeated(ValueGraph values, long each, long rounds) {
      super(new ValueGraph[] {values});
      this.each = each;
      this.rounds = rounds;
      long copies = times(each, rounds);
      count = times(count, copies);
      scalars = times(scalars, copies);
      flatScalars = scalars;
      super.bytes = times(super.bytes, copies);
    }

    @Override
    void writeElements(JsonGenerator json, long outerEach) throws IOException {
      for (long round = 0; round < rounds; round++) {
        super.parts[0].writeElements(json, outerEach * each);
      }
    }
  }
}
