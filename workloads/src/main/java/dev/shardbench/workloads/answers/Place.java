package dev.shardbench.workloads.answers;

/**
 * A place in an answer.
 *
 * @param path with bucket keys, ids and other values from documents
 * @param masked the same with a star for each of those, for summaries that get posted
 */
record Place(String path, String masked) {
  static Place of(String name) {
    return new Place(name, name);
  }

  /** Appends text that holds no value from a document. */
  Place plus(String text) {
    return new Place(path + text, masked + text);
  }

  /** The bucket, hit or row with this key. */
  Place element(String key) {
    return new Place(path + "[" + key + "]", masked + "[*]");
  }

  /** A member whose name may be data, as in a flattened field. */
  Place maskedMember(String name) {
    return new Place(path + "." + name, masked + ".*");
  }
}
