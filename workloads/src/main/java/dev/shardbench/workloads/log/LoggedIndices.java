package dev.shardbench.workloads.log;

import dev.shardbench.datasets.IndexNames;
import dev.shardbench.engine.request.NamePattern;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says where the searches of a log's indices are sent.
 *
 * @param entries the names in {@code data}; none if existing indices are read
 * @param known those names and their aliases
 * @param renames from a logged name or pattern to one of ours
 * @param only the one index to replay
 */
public record LoggedIndices(
    List<String> entries, List<String> known, Map<String, String> renames, @Nullable String only) {
  /** By logged name. Those that are not replayed are absent. */
  Map<String, String> targets(Collection<String> logged) {
    Map<String, String> targets = new HashMap<>();
    for (String names : logged) {
      List<String> own =
          Stream.of(names.split(",", -1)).flatMap(name -> target(name).stream()).toList();
      if (!names.isEmpty() && own.size() == names.split(",", -1).length) {
        targets.put(names, own.stream().distinct().collect(Collectors.joining(",")));
      }
    }
    List<String> named = logged.stream().filter(name -> !name.isEmpty()).distinct().toList();
    String sole = only;
    if (sole == null && entries.size() == 1) {
      sole = entries.get(0);
    } else if (sole == null && entries.isEmpty() && named.size() == 1) {
      sole = targets.get(named.get(0));
    }
    if (sole != null) {
      targets.put("", sole);
      if (named.size() == 1) {
        targets.putIfAbsent(named.get(0), sole);
      }
    }
    return targets;
  }

  private Optional<String> target(String logged) {
    for (Map.Entry<String, String> rename : renames.entrySet()) {
      if (matches(rename.getKey(), logged)) {
        return Optional.of(rename.getValue());
      }
    }
    List<String> names = only == null ? known : List.of(only);
    if (names.isEmpty()) {
      return Optional.of(logged);
    }
    List<String> matched =
        names.stream().filter(name -> matches(logged, name) || matches(name, logged)).toList();
    return IndexNames.owner(logged, names)
        .or(() -> matched.size() > 1 ? Optional.of(logged) : matched.stream().findFirst());
  }

  private static boolean matches(String pattern, String name) {
    return new NamePattern(pattern).matches(name);
  }
}
