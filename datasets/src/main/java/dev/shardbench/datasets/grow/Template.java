package dev.shardbench.datasets.grow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.shardbench.datasets.read.Document;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A document of the sample, with the places where a grown one may differ. */
final class Template {
  private record Slot(
      Scalar scalar,
      Field.Source source,
      @Nullable Quantities order,
      boolean isId,
      boolean isRouting) {}

  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

  private final Document document;
  private final List<Slot> slots = new ArrayList<>();
  private final Map<Quantities, Notation> times = new HashMap<>();
  private final LongFunction<String> ids;
  private final Field.@Nullable Source routing;

  Template(Document document, Profile profile, long documents) {
    this.document = document;
    ids = profile.ids().like(document.id());
    routing = document.routing() == null ? null : profile.routingLike(document.routing());
    for (Scalar each : Scalar.allIn(document.source())) {
      Field field = profile.field(each);
      if (field == null) {
        continue;
      }
      if (profile.isTimeSeries() && each.path().equals("@timestamp")) {
        slots.add(new Slot(each, later(each.text(), documents), null, false, false));
        continue;
      }
      Quantities order = field.order();
      Notation time = order == null || times.containsKey(order) ? null : order.read(each.text());
      if (order != null && time != null) {
        times.put(order, time);
      }
      boolean isId =
          profile.isId(each)
              && each.text().equals(document.id())
              && field.takesIds()
              && (each.quoted() || profile.ids().areNumbered());
      boolean isRouting = profile.isRouting(each) && each.text().equals(document.routing());
      Field.Source source = field.like(each.text());
      if (source != null || time != null || isId || isRouting) {
        slots.add(
            new Slot(
                each,
                source == null ? (random, serial) -> each.text() : source,
                time == null ? null : order,
                isId,
                isRouting));
      }
    }
  }

  /** A series takes one document at a time, so each new one is a millisecond after the last. */
  private static Field.Source later(String time, long documents) {
    Notation date = Notation.ofDate(time.replaceFirst("(T\\d\\d:\\d\\d:\\d\\d)(?![.,])", "$1.000"));
    Notation start = date == null ? Notation.ofNumber(time) : date;
    return (random, serial) ->
        start == null
            ? time
            : start.writer().apply(start.value() + (double) (1 + serial / documents));
  }

  /** A new document, which stands this share of the way from one of the sample to the next. */
  Document grow(long random, long serial, Template before, Template after, double share) {
    String id = ids.apply(serial);
    String route = null;
    byte[] source = document.source();
    ByteArrayOutputStream made = new ByteArrayOutputStream(source.length + 32);
    int copied = 0;
    for (Slot slot : slots) {
      Quantities order = slot.order();
      Notation from = order == null ? null : before.times.get(order);
      String value =
          slot.isId()
              ? id
              : order == null || from == null
                  ? slot.source().value(random, serial)
                  : order.between(from, after.times.getOrDefault(order, from), share);
      if (slot.isRouting()) {
        value = route = route == null || slot.isId() ? value : route;
      }
      if (!value.equals(slot.scalar().text())) {
        made.write(source, copied, slot.scalar().start() - copied);
        made.writeBytes(encode(value, slot.scalar().quoted()));
        copied = slot.scalar().end();
      }
    }
    made.write(source, copied, source.length - copied);
    if (route == null) {
      route =
          document.id().equals(document.routing())
              ? id
              : routing == null ? document.routing() : routing.value(random, serial);
    }
    return new Document(
        id,
        route,
        made.toByteArray(),
        before.document.deleted(),
        document.unit(),
        document.number());
  }

  private static byte[] encode(String value, boolean quoted) {
    String escaped = new String(JsonStringEncoder.getInstance().quoteAsString(value));
    // A field may hold both numbers and strings, and then gives either in place of the other.
    return (quoted || NUMBER.matcher(value).matches() ? escaped : '"' + escaped + '"')
        .getBytes(UTF_8);
  }
}
