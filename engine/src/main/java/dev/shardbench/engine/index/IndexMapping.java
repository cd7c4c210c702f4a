package dev.shardbench.engine.index;

import dev.shardbench.engine.json.InvalidInputException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The fields of an index, by their full dotted names.
 *
 * @param objects the objects by path; the document itself has the empty path
 * @param starTree null unless the index is rolled up
 * @param defaultFields the names or patterns that a {@code query_string} searches by default
 */
public record IndexMapping(
    Map<String, MappedField> fieldsByName,
    Map<String, Unmapped> objects,
    boolean routingRequired,
    @Nullable StarTree starTree,
    List<String> defaultFields) {
  /** A keyword field that every index has, with terms and doc values. */
  public static final String ID = "_id";

  /** The stored field that holds a document's JSON. */
  public static final String SOURCE = "_source";

  /** The stored field that holds a document's routing value, if it was given one. */
  public static final String ROUTING = "_routing";

  /** Numeric doc values with the weight of a document in buckets. Where absent, the weight is 1. */
  public static final String DOC_COUNT = "_doc_count";

  private static final Set<String> METADATA =
      Set.of(ID, SOURCE, ROUTING, DOC_COUNT, "_index", "_version", "_seq_no", "_ignored", "_tier");

  private static final MappedField ID_FIELD = MappedField.withDefaults(ID, FieldType.KEYWORD);

  /** What an object does with a key that it does not map. */
  public enum Unmapped {
    /** {@code dynamic: true}: the engine infers nothing, so a value here is an error. */
    NEEDS_MAPPING,
    /** {@code dynamic: false}. */
    IGNORED,
    /** {@code dynamic: strict}. */
    REFUSED
  }

  public IndexMapping {
    fieldsByName = Collections.unmodifiableMap(fieldsByName);
    objects = Collections.unmodifiableMap(objects);
  }

  /**
   * The field of this name, multi-fields and {@code _id} included, or null if it is not mapped.
   * Other metadata fields are refused, since they would wrongly seem to hold nothing.
   */
  public @Nullable MappedField field(String name) {
    if (name.equals(ID)) {
      return ID_FIELD;
    }
    if (METADATA.contains(name)) {
      throw new InvalidInputException("the metadata field [" + name + "] cannot be searched");
    }
    return fieldsByName.get(name);
  }

  public static boolean isMetadata(String name) {
    return METADATA.contains(name);
  }

  /** The user's fields in the order of their names, multi-fields included. */
  public Collection<MappedField> fields() {
    return fieldsByName.values();
  }
}
