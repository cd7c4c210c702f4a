package dev.shardbench.datasets.read;

import dev.shardbench.datasets.mapping.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What each column of a CSV file is: a field, metadata, a repeat of another column, or nothing.
 *
 * @param fields the name of the field that each column fills; empty for a column that fills none
 * @param repeats from a column such as {@code host.keyword} to the one that it must equal
 * @param leftOut the names of those that were not asked to be dropped, and yet are not loaded
 */
record CsvHeader(
    CsvLayout layout, List<String> fields, Map<Integer, Integer> repeats, List<String> leftOut) {
  /** What an export has about a hit, and no document can hold. */
  private static final Set<String> ABOUT_HITS =
      Set.of("_score", "_type", "_ignored", "_version", "_seq_no", "_primary_term");

  /** {@code given} says that the user named the columns. */
  static CsvHeader of(CsvLayout layout, boolean given, List<String> drop, Mapping mapping) {
    List<String> names = names(layout);
    if (names.stream().anyMatch(name -> name.indexOf(0) >= 0)) {
      throw new BadRecordException(layout.firstLine(), "not UTF-8 text; save it as UTF-8");
    }
    List<String> spelt =
        given ? names : names.stream().map(name -> mappedSpelling(name, layout, mapping)).toList();
    if (!given && spelt.stream().allMatch(name -> mapping.field(name) == null)) {
      requireHeader(layout);
    }
    Set<Integer> dropped = drop.stream().map(layout::position).collect(Collectors.toSet());
    boolean export = names.contains("_id") || names.contains("_index");
    Set<String> filled = new HashSet<>();
    CsvHeader header = new CsvHeader(layout, new ArrayList<>(), new HashMap<>(), new ArrayList<>());
    for (int i = 0; i < names.size(); i++) {
      String name = spelt.get(i);
      String owner = mapping.sourcePath(name);
      int dot = name.lastIndexOf('.');
      boolean isKeyword =
          name.endsWith(".keyword")
              && mapping.field(name) == null
              && spelt.contains(name.substring(0, dot));
      if (dropped.contains(i) || Metadata.FIELDS.contains(name)) {
        header.fields.add("");
      } else if ((export && ABOUT_HITS.contains(name))
          || (!owner.equals(name) && (spelt.contains(owner) || filled.contains(owner)))) {
        header.leaveOut(name);
      } else if (isKeyword) {
        header.repeats.put(i, spelt.indexOf(name.substring(0, dot)));
        header.leaveOut(name);
      } else if (!owner.isEmpty() && !filled.add(owner)) {
        throw new BadRecordException(layout.firstLine(), "two columns are named '" + owner + "'");
      } else {
        header.fields.add(owner);
      }
    }
    return header;
  }

  /** The header's cells, with those of an export's own columns in lower case. */
  static List<String> names(CsvLayout layout) {
    return layout.names().stream()
        .map(
            name -> {
              String lower = name.toLowerCase(Locale.ROOT);
              return Metadata.FIELDS.contains(lower) || ABOUT_HITS.contains(lower)
                  ? lower
                  : name.replaceFirst("(?i)\\.keyword$", ".keyword");
            })
        .toList();
  }

  private void leaveOut(String name) {
    fields.add("");
    leftOut.add(name);
  }

  /** Kibana writes a hyphen where a document has no value. */
  boolean isKibanas() {
    return names(layout).containsAll(List.of("_id", "_index"));
  }

  /** Refuses a first row that looks like data: it would be lost, and would name the fields. */
  private static void requireHeader(CsvLayout layout) {
    for (String name : layout.names()) {
      if (CellType.NUMBER.fits(name) || CellType.DATE.fits(name)) {
        throw new BadRecordException(
            layout.firstLine(),
            "'" + name + "' looks like data, not a header; name the columns with 'columns'");
      }
    }
  }

  private static String mappedSpelling(String header, CsvLayout layout, Mapping mapping) {
    if (mapping.field(header) != null
        || Metadata.FIELDS.contains(header)
        || ABOUT_HITS.contains(header)) {
      return header;
    }
    List<String> alike =
        mapping.fieldNames().stream()
            .filter(name -> CsvLayout.normalize(name).equals(CsvLayout.normalize(header)))
            .filter(name -> !layout.names().contains(name))
            .toList();
    if (alike.size() > 1) {
      throw new BadRecordException(
          layout.firstLine(), "the column '" + header + "' could be any of the fields " + alike);
    }
    return alike.isEmpty() ? header : alike.get(0);
  }
}
