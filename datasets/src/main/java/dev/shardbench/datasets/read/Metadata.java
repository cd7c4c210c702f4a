package dev.shardbench.datasets.read;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a bulk action, a hit or an export says about its document. */
public record Metadata(@Nullable String index, @Nullable String id, @Nullable String routing) {
  public static final Metadata NONE = new Metadata(null, null, null);

  /** The names under which an export has them among a document's fields. */
  static final Set<String> FIELDS = Set.of("_index", "_id", "_routing");

  /**
   * With the value of this key, if it is one of ours. Before 6.0 a child was routed by its parent.
   */
  Metadata with(String key, @Nullable String value) {
    return switch (key) {
      case "_index" -> new Metadata(value, id, routing);
      case "_id" -> new Metadata(index, value, routing);
      case "_routing", "routing" -> new Metadata(index, id, value);
      case "_parent", "parent" -> new Metadata(index, id, routing == null ? value : routing);
      default -> this;
    };
  }
}
