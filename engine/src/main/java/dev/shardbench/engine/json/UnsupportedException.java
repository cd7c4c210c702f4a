package dev.shardbench.engine.json;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A key or a type that the engine lacks. Parsing can go on without it, to find the others. */
public final class UnsupportedException extends InvalidInputException {
  private static final long serialVersionUID = 1L;
  private static final int MAX_NAMED = 50;

  private final transient Runnable removal;

  UnsupportedException(String path, String problem, Runnable removal) {
    super(path, problem);
    this.removal = removal;
  }

  /** Runs the parser. If it refuses parts as unsupported, the error names all of them. */
  public static <T> T namingAll(JsonValue json, Function<JsonValue, T> parser) {
    try {
      return parser.apply(json);
    } catch (UnsupportedException first) {
      List<String> problems = new ArrayList<>();
      UnsupportedException next = first;
      while (next != null && problems.size() < MAX_NAMED) {
        problems.add(String.valueOf(next.getMessage()));
        next.removal.run();
        next = find(json, parser);
      }
      throw new InvalidInputException(String.join(". Also ", problems));
    }
  }

  private static @Nullable UnsupportedException find(
      JsonValue json, Function<JsonValue, ?> parser) {
    try {
      Objects.requireNonNull(parser.apply(json));
      return null;
    } catch (UnsupportedException another) {
      return another;
    } catch (InvalidInputException mayComeFromARemoval) {
      return null;
    }
  }
}
