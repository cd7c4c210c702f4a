package dev.shardbench.workloads.track.jinja;

import com.hubspot.jinjava.el.ext.AbstractCallableMethod;
import com.hubspot.jinjava.el.ext.ExtendedParser;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import jinjava.de.odysseus.el.util.RootPropertyResolver;
import jinjava.javax.el.ELContext;
import org.jspecify.annotations.Nullable;

/**
 * Gives names, attributes and methods their meanings. It knows only maps, lists and texts, and uses
 * no reflection, so a template can reach no Java class.
 */
final class Members extends RootPropertyResolver {
  /** A filter or a test, as Jinjava's parser calls it. */
  private record Named(String name) {}

  private final JinjavaInterpreter interpreter;

  Members(JinjavaInterpreter interpreter) {
    this.interpreter = interpreter;
  }

  @Override
  public @Nullable Object getValue(ELContext context, @Nullable Object base, Object property) {
    context.setPropertyResolved(true);
    String name = Values.text(property);
    if (base instanceof Map<?, ?> map) {
      return map.get(name);
    }
    if (base != null) {
      List<@Nullable Object> items =
          base instanceof List || base instanceof String ? Values.list(base) : List.of();
      long index = property instanceof Number number ? number.longValue() : items.size();
      return index >= -items.size() && index < items.size()
          ? items.get(Math.floorMod(index, items.size()))
          : null;
    }
    if (name.startsWith(ExtendedParser.FILTER_PREFIX)
        || name.startsWith(ExtendedParser.EXPTEST_PREFIX)) {
      return new Named(name.substring(name.indexOf(':') + 1));
    }
    return name.equals(ExtendedParser.INTERPRETER) ? interpreter : variable(name);
  }

  @Nullable Object variable(String name) {
    Object value = interpreter.getContext().get(name);
    return value != null ? value : interpreter.getContext().getGlobalMacro(name);
  }

  @Override
  public @Nullable Object invoke(
      ELContext context,
      Object base,
      Object method,
      Class<?> @Nullable [] types,
      @Nullable Object[] parameters) {
    context.setPropertyResolved(true);
    List<@Nullable Object> values = Arrays.asList(parameters);
    if (base instanceof Named named) {
      Arguments rest = Arguments.of(values.subList(2, values.size()));
      return method.equals("filter")
          ? Filters.apply(named.name(), parameters[0], rest)
          : (Object) (Filters.test(named.name(), parameters[0], rest) == method.equals("evaluate"));
    }
    String name = Values.text(method);
    if (base instanceof Map<?, ?> map && isCallable(map.get(name))) {
      return call(name, map.get(name), values);
    }
    Arguments with = Arguments.of(values);
    Optional<Object> result =
        base instanceof String text
            ? ofText(text, name, with)
            : base instanceof Map ? ofMap(base, name, with) : ofList(base, name, with);
    return result.orElseThrow(
        () -> new IllegalArgumentException("the method '" + name + "' is not supported"));
  }

  static @Nullable Object call(
      String name, @Nullable Object function, List<@Nullable Object> values) {
    if (function instanceof AbstractCallableMethod macro) {
      return macro.evaluate(values.toArray());
    }
    if (function instanceof Arguments.Callable callable) {
      return callable.call(Arguments.of(values));
    }
    throw new IllegalArgumentException("there is no macro or function '" + name + "'");
  }

  private static boolean isCallable(@Nullable Object value) {
    return value instanceof AbstractCallableMethod || value instanceof Arguments.Callable;
  }

  private static Optional<Object> ofText(String text, String method, Arguments with) {
    return Optional.ofNullable(
        switch (method) {
          case "split" ->
              Values.list(
                  List.of(
                      with.get(0) == null
                          ? text.strip().split("\\s+")
                          : text.split(
                              Pattern.quote(with.text(0, "", "")),
                              (int) with.whole(1, "maxsplit", -2) + 1)));
          case "lower", "upper", "replace" -> Filters.apply(method, text, with);
          case "strip" -> with.get(0) == null ? text.strip() : null;
          case "startswith" -> text.startsWith(with.text(0, "", ""));
          case "endswith" -> text.endsWith(with.text(0, "", ""));
          case "join" -> Values.joined(Values.list(with.get(0)), text);
          default -> null;
        });
  }

  @SuppressWarnings("unchecked") // A template's maps take any value.
  private static Optional<Object> ofMap(Object base, String method, Arguments with) {
    Map<Object, @Nullable Object> map = (Map<Object, @Nullable Object>) base;
    return Optional.ofNullable(
        switch (method) {
          case "keys" -> Values.list(map);
          case "values" -> Values.list(map.values());
          case "items" ->
              map.entrySet().stream()
                  .map(each -> Arrays.asList(each.getKey(), each.getValue()))
                  .toList();
          case "get" -> map.getOrDefault(with.text(0, "", ""), with.get(1, "", Values.None.NONE));
          case "copy" -> new LinkedHashMap<>(map);
          case "update" -> {
            map.putAll(with.get(0) instanceof Map<?, ?> other ? other : with.named());
            yield Values.None.NONE;
          }
          default -> null;
        });
  }

  @SuppressWarnings("unchecked") // A template's lists take any value.
  private static Optional<Object> ofList(Object base, String method, Arguments with) {
    if (!(base instanceof List) || !method.matches("append|extend")) {
      return Optional.empty();
    }
    List<@Nullable Object> list = (List<@Nullable Object>) base;
    list.addAll(method.equals("append") ? with.positional() : Values.list(with.get(0)));
    Values.requireSize(list.size());
    return Optional.of(Values.None.NONE);
  }
}
