package dev.shardbench.workloads.track.jinja;

import com.hubspot.jinjava.el.ext.NamedParameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The arguments of a call in a template. */
record Arguments(List<@Nullable Object> positional, Map<String, @Nullable Object> named) {
  /** What a template may call. */
  interface Callable {
    @Nullable Object call(Arguments arguments);
  }

  static Arguments of(List<@Nullable Object> values) {
    Arguments arguments = new Arguments(new ArrayList<>(), new LinkedHashMap<>());
    for (Object value : values) {
      if (value instanceof NamedParameter parameter) {
        arguments.named.put(parameter.getName(), parameter.getValue());
      } else {
        arguments.positional.add(value);
      }
    }
    return arguments;
  }

  @Nullable Object get(int position) {
    return get(position, "", null);
  }

  @Nullable Object get(int position, String name, @Nullable Object fallback) {
    return position < positional.size()
        ? positional.get(position)
        : named.getOrDefault(name, fallback);
  }

  String text(int position, String name, String fallback) {
    return Values.text(get(position, name, fallback));
  }

  long whole(int position, String name, long fallback) {
    return Values.number(get(position, name, fallback)).longValue();
  }

  /** Without the first, which names a filter or a test that gets these. */
  Arguments rest() {
    return new Arguments(
        positional.subList(Math.min(1, positional.size()), positional.size()), named);
  }
}
