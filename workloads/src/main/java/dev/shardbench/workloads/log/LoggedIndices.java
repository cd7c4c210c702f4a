package dev.shardbench.workloads.log;

import dev.shardbench.datasets.IndexNames;
import dev.shardbench.engine.request.NamePattern;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Says where the searches of a log's indices are sent.
 *
 * @param entries the names in {@code data}; none if existing indices are read
 * @param known those names and their aliases
 * @param renames from a logged name or pattern to one of ours
 * @param only the one index to replay
 * @param resolved where a logged name or pattern goes, if its cluster has told what it reads
 */
public record LoggedIndices(
    List<String> entries,
    List<String> known,
    Map<String, String> renames,
    @Nullable String only,
    Function<String, Optional<String>> resolved) {
  public LoggedIndices(
      List<String> entries,
      List<String> known,
      Map<String, String> renames,
      @Nullable String only) {
    this(entries, known, renames, only, name -> Optional.empty());
  }

  /** Those that are not replayed are absent. */
  Map<LoggedCall.Indices, String> targets(Collection<LoggedCall.Indices> logged) {
    Map<LoggedCall.Indices, String> targets = new HashMap<>();
    List<LoggedCall.Indices> named =
        logged.stream().filter(each -> !each.names().isEmpty()).toList();
    for (LoggedCall.Indices each : named) {
      List<String> own =
          each.list().stream().flatMap(name -> target(name, each.wholeSeries()).stream()).toList();
      if (own.size() == each.list().size()) {
        targets.put(each, own.stream().distinct().collect(Collectors.joining(",")));
      }
    }
    Set<String> found = Set.copyOf(targets.values());
    String sole = only;
    if (sole == null && entries.size() == 1) {
      sole = entries.get(0);
    } else if (sole == null && entries.isEmpty() && found.size() == 1) {
      sole = found.iterator().next();
    }
    if (sole != null) {
      targets.put(new LoggedCall.Indices("", false), sole);
      List<LoggedCall.Indices> ofUsers =
          named.stream().filter(each -> !each.folded().startsWith(".")).toList();
      if (found.isEmpty()
          && ofUsers.stream().map(LoggedCall.Indices::folded).distinct().count() == 1) {
        for (LoggedCall.Indices each : ofUsers) {
          targets.put(each, sole);
        }
      }
    }
    return targets;
  }

  private Optional<String> target(String logged, boolean wholeSeries) {
    String searched = wholeSeries ? IndexNames.series(logged) : IndexNames.withoutStream(logged);
    Optional<String> told = resolved.apply(wholeSeries ? searched : logged);
    if (told.isPresent()) {
      return told;
    }
    Predicate<String> fits =
        name ->
            IndexNames.owner(logged, List.of(name)).isPresent()
                || matches(name, searched)
                || matches(searched, name);
    for (Map.Entry<String, String> rename : renames.entrySet()) {
      if (fits.test(rename.getKey()) || matches(rename.getKey(), logged)) {
        return Optional.of(rename.getValue());
      }
    }
    List<String> names = only == null ? known : List.of(only);
    if (names.isEmpty()) {
      return Optional.of(searched).filter(name -> !name.startsWith("."));
    }
    List<String> matched = names.stream().filter(fits).toList();
    return IndexNames.owner(logged, names)
        .or(
            () ->
                matched.size() > 1 && searched.contains("*")
                    ? Optional.of(searched)
                    : matched.stream().findFirst());
  }

  /** As on a server, a pattern matches a name with a leading dot only if it has one too. */
  private static boolean matches(String pattern, String name) {
    return (pattern.startsWith(".") || !name.startsWith("."))
        && new NamePattern(pattern).matches(name);
  }
}
