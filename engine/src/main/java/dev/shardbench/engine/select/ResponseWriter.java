package dev.shardbench.engine.select;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.shardbench.engine.json.LimitExceededException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes {@code {"data": [...]}} from the rows of a finished execution. */
final class ResponseWriter {
  /** Parents share rows, so a response can be far larger than what is held. */
  private static final int MAX_MEBIBYTES = 128;

  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN).build();

  private final Execution execution;
  private final ByteArrayBuilder bytes;
  private final JsonGenerator json;
  private final byte[] timestamp = new byte["2024-01-31T09:30:00.000Z".length()];

  /** For each plan, the names of its returned columns and then of its steps. */
  private final List<SerializedString[]> names;

  private ResponseWriter(
      List<StepPlan> plans, Execution execution, ByteArrayBuilder bytes, JsonGenerator json) {
    this.execution = execution;
    this.bytes = bytes;
    this.json = json;
    this.names = plans.stream().map(ResponseWriter::names).toList();
  }

  static byte[] write(List<StepPlan> plans, Execution execution) {
    StepPlan root = plans.get(plans.size() - 1);
    ByteArrayBuilder bytes = new ByteArrayBuilder();
    try (JsonGenerator json = JSON.createGenerator(bytes)) {
      json.writeStartObject();
      json.writeFieldName("data");
      new ResponseWriter(plans, execution, bytes, json).writeRows(root, execution.rowsOf(root));
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private void writeRows(StepPlan plan, RowGroup group) throws IOException {
    SerializedString[] keys = names.get(plan.number());
    int columns = plan.returned().size();
    json.writeStartArray();
    for (ResultRow row : group.rows()) {
      json.writeStartObject();
      for (int i = 0; i < columns; i++) {
        json.writeFieldName(keys[i]);
        writeCell(row.cell(plan.returned().get(i)));
      }
      for (int i = 0; i < plan.steps().size(); i++) {
        StepPlan step = plan.steps().get(i);
        json.writeFieldName(keys[columns + i]);
        writeRows(step, step.isDeferred() ? row.group(i) : execution.rowsOf(step));
      }
      json.writeEndObject();
      if (bytes.size() > MAX_MEBIBYTES << 20) {
        throw new LimitExceededException(
            plan.step().place(),
            "the response would pass " + MAX_MEBIBYTES + " MiB; add a predicate or a [limit]");
      }
      if (bytes.size() > execution.budget.maxResponseBytes()) {
        throw execution.budget.exceeded();
      }
    }
    json.writeEndArray();
  }

  private void writeCell(@Nullable Object cell) throws IOException {
    if (cell == null) {
      json.writeNull();
    } else if (cell instanceof Long whole) {
      json.writeNumber(whole);
    } else if (cell instanceof Double number) {
      json.writeNumber(number);
    } else if (cell instanceof BigDecimal decimal) {
      json.writeNumber(decimal);
    } else if (cell instanceof Instant instant) {
      writeInstant(instant);
    } else if (cell instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (cell instanceof Object[] several) {
      json.writeStartArray();
      for (Object value : several) {
        writeCell(value);
      }
      json.writeEndArray();
    } else {
      json.writeString(cell.toString());
    }
  }

  /** As {@link Instant#toString} does, which would take most of the time spent writing. */
  private void writeInstant(Instant instant) throws IOException {
    LocalDateTime time = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), 0, ZoneOffset.UTC);
    if (time.getYear() < 0 || time.getYear() > 9999 || instant.getNano() % 1_000_000 != 0) {
      json.writeString(instant.toString());
      return;
    }
    int end = put(0, time.getYear(), 4, '-');
    end = put(end, time.getMonthValue(), 2, '-');
    end = put(end, time.getDayOfMonth(), 2, 'T');
    end = put(end, time.getHour(), 2, ':');
    end = put(end, time.getMinute(), 2, ':');
    int milliseconds = instant.getNano() / 1_000_000;
    end = put(end, time.getSecond(), 2, milliseconds == 0 ? 'Z' : '.');
    json.writeRawUTF8String(timestamp, 0, milliseconds == 0 ? end : put(end, milliseconds, 3, 'Z'));
  }

  private int put(int start, int number, int digits, char after) {
    int rest = number;
    for (int i = start + digits - 1; i >= start; i--, rest /= 10) {
      timestamp[i] = (byte) ('0' + rest % 10);
    }
    timestamp[start + digits] = (byte) after;
    return start + digits + 1;
  }

  private static SerializedString[] names(StepPlan plan) {
    return Stream.concat(
            plan.returned().stream().map(plan.columns()::get),
            plan.steps().stream().map(step -> step.step().name()))
        .map(SerializedString::new)
        .toArray(SerializedString[]::new);
  }
}
