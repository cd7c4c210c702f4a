package dev.shardbench.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.shardbench.datasets.generate.Generator;
import dev.shardbench.datasets.mapping.Inference;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.datasets.read.BadRecordException;
import dev.shardbench.datasets.read.CsvReader;
import dev.shardbench.datasets.read.DocumentRewriter;
import dev.shardbench.datasets.read.FileParts;
import dev.shardbench.datasets.read.Metadata;
import dev.shardbench.datasets.read.RecordLimits;
import dev.shardbench.datasets.read.RecordSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Validates an origin's records, infers their mapping, and passes the valid ones to a store. */
final class DocumentValidator implements RecordSink {
  /** Elasticsearch's limit for an id, which serves for routing values too. */
  private static final int MAX_KEY_BYTES = 512;

  /** Receives valid records. A record with no id is identified by its position. */
  interface Store {
    Store NONE = (number, id, routing, source) -> {};

    void write(long number, @Nullable String id, @Nullable String routing, byte[] source);
  }

  private final DataSpec spec;
  private final Store store;
  private final Predicate<String> takesIndex;
  private final Path folder;
  private final String origin;
  private final Mapping mapping;
  private final @Nullable SourceField idField;
  private final Collection<String> multiValued = new TreeSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> indices = new TreeSet<>();
  private final List<Dataset.Span> spans = new ArrayList<>();
  private Inference inference;
  private DocumentRewriter rewriter;
  private boolean hasParts;
  private String unit = "document";
  private String place = unit;
  private long accepted;
  private long rejected;
  private String firstRejection = "";

  /**
   * Nothing is read yet.
   *
   * @param takesIndex picks records by their {@code _index}, which is empty if they have none
   * @param folder for the files of an archive
   */
  DocumentValidator(DataSpec spec, Store store, Predicate<String> takesIndex, Path folder) {
    this.spec = spec;
    this.store = store;
    this.takesIndex = takesIndex;
    this.folder = folder;
    origin = describe(spec.origin());
    JsonNode given = spec.mappings();
    try {
      mapping = Mapping.of(given == null ? JsonNodeFactory.instance.objectNode() : given);
      inference = new Inference(mapping, false, Inference.NO_FIELD_LIMIT);
    } catch (IllegalArgumentException e) {
      throw new DataException("mappings of " + origin + ": " + e.getMessage(), e);
    }
    rewriter = new DocumentRewriter(spec.drop(), notes::add);
    String id = spec.id();
    idField =
        id == null || id.equals("_id") ? null : new SourceField(origin, mapping.sourcePath(id));
    spans.add(new Dataset.Span(0, unit));
  }

  /** Takes every record, and unpacks archives in the system's temporary folder. */
  DocumentValidator(DataSpec spec, Store store) {
    this(spec, store, any -> true, Path.of(System.getProperty("java.io.tmpdir")));
  }

  void run(long seed) {
    if (spec.origin() instanceof Origin.Generated generated) {
      generate(Generator.named(generated.name(), generated.settings()), seed);
    } else if (spec.origin() instanceof Origin.Inline inline) {
      withErrorContext(() -> read(inline.documents()));
    } else if (spec.origin() instanceof Origin.File file) {
      read(file, csv -> csv.read(file.entries().isEmpty() ? spec.limit() : DataSpec.NO_LIMIT));
    }
    multiValued.addAll(inference.multiValued());
    rewriter
        .neverDropped()
        .forEach(name -> note("No document has '" + name + "', which is to be dropped."));
  }

  /**
   * A CSV gives the action some columns as text, null for no value. Other files give the store
   * their documents.
   */
  void scan(Origin.File file, List<String> names, BiConsumer<@Nullable String[], Metadata> action) {
    read(file, csv -> csv.readCells(names, action.andThen((cells, metadata) -> accepted++)));
  }

  private interface Reading {
    void run() throws IOException;
  }

  private interface CsvReading {
    void run(CsvReader reader) throws IOException;
  }

  /** Turns read errors and rejected records into a message that names the file and position. */
  private void withErrorContext(Reading reading) {
    try {
      reading.run();
    } catch (BadRecordException e) {
      String at = e.part() == null || !hasParts ? place : e.part() + ", " + unit;
      throw new DataException(origin + ", " + at + " " + e.number() + ": " + e.getMessage(), e);
    } catch (CharacterCodingException e) {
      throw new DataException(currentFile() + ": not UTF-8 text; save it as UTF-8", e);
    } catch (AccessDeniedException e) {
      throw new DataException(currentFile() + ": no permission to read it", e);
    } catch (IOException e) {
      String cause = e.getMessage() == null ? "it ends too early" : e.getMessage();
      throw new DataException(currentFile() + ": cannot be read: " + cause, e);
    }
    if (rejected > 0) {
      String share =
          String.format(Locale.ROOT, "%,d of %,d documents", rejected, rejected + accepted);
      String verdict = rejected == 1 ? " is bad" : " are bad";
      throw new DataException(origin + ": " + share + verdict + ". The first is " + firstRejection);
    }
    if (accepted == 0 && spec.origin() instanceof Origin.File) {
      throw new DataException(origin + ": holds no documents");
    }
  }

  private String currentFile() {
    return hasParts ? origin + ", " + place.substring(0, place.lastIndexOf(", ")) : origin;
  }

  private void generate(Generator generator, long seed) {
    generator.types().forEach(mapping::offer);
    // Generated documents are well formed and alike, so one shows all that inference can learn.
    ObjLongConsumer<byte[]> sink =
        (source, number) -> {
          if (number == 1 || rejected > 0 || !spec.drop().isEmpty()) {
            accept(source, Metadata.NONE, number);
          } else {
            store(source, Metadata.NONE, number);
          }
        };
    withErrorContext(() -> generator.generate(seed, spec.limit(), sink));
    generator.multiValued().stream()
        .filter(name -> mapping.field(name) != null)
        .forEach(multiValued::add);
  }

  private void read(List<JsonNode> documents) {
    for (int i = 0; i < documents.size() && !isFull(); i++) {
      accept(documents.get(i).toString().getBytes(UTF_8), Metadata.NONE, i + 1);
    }
  }

  private void read(Origin.File file, CsvReading rows) {
    withErrorContext(
        () -> {
          try (FileParts parts = FileParts.open(file.paths(), folder)) {
            DataFile data = DataFile.of(file, parts, notes::add);
            hasParts = data.hasParts();
            if (data.isCsv()) {
              // The CSV reader drops columns itself, and infers each one's type from all of its
              // cells.
              rewriter = new DocumentRewriter(List.of(), notes::add);
              rows.run(data.csv(spec.drop(), mapping, this));
            } else {
              inference = new Inference(mapping, true, Inference.NO_FIELD_LIMIT);
              data.readDocuments(this);
            }
          }
        });
  }

  @Override
  public void begin(FileParts.Part part, String newUnit) {
    unit = newUnit;
    place = hasParts ? part.name() + ", " + unit : unit;
    spans.removeIf(span -> span.first() == accepted);
    spans.add(new Dataset.Span(accepted, place));
  }

  @Override
  public void note(String note) {
    notes.add(note);
  }

  @Override
  public void accept(byte[] written, Metadata given, long number) {
    if (written.length > RecordLimits.MAX_BYTES) {
      throw RecordLimits.tooLarge(number);
    }
    try {
      DocumentRewriter.Rewritten document = rewriter.rewrite(written, given);
      String index = requireNonNullElse(document.metadata().index(), "");
      if (takesIndex.test(index)) {
        infer(document.source());
        indices.add(index);
        store(document.source(), document.metadata(), number);
      }
    } catch (StreamConstraintsException e) {
      throw RecordLimits.exceeded(number, e);
    } catch (JsonProcessingException e) {
      reject(number, RecordLimits.invalidJson(e));
    } catch (IllegalArgumentException e) {
      reject(number, String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void infer(byte[] source) throws IOException {
    try (JsonParser parser = RecordLimits.JSON.createParser(source)) {
      parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new IllegalArgumentException("a document must be a JSON object");
      }
      inference.read(parser);
      if (parser.nextToken() != null) {
        throw new IllegalArgumentException("more follows the document; write one on each line");
      }
    }
  }

  private void store(byte[] source, Metadata metadata, long number) {
    try {
      String id = spec.autoIds() ? null : idField == null ? metadata.id() : idField.key(source);
      if (id == null && spec.id() != null) {
        throw new IllegalArgumentException("the id field '" + spec.id() + "' has no value");
      }
      store.write(number, key("id", id), key("routing value", metadata.routing()), source);
      accepted++;
    } catch (IllegalArgumentException e) {
      reject(number, String.valueOf(e.getMessage()));
    }
  }

  private static @Nullable String key(String what, @Nullable String key) {
    if (key != null && key.getBytes(UTF_8).length > MAX_KEY_BYTES) {
      throw new IllegalArgumentException(
          "the " + what + " is longer than " + MAX_KEY_BYTES + " bytes");
    }
    return key == null || key.isEmpty() ? null : key;
  }

  @Override
  public void reject(long number, String cause) {
    if (rejected++ == 0) {
      firstRejection = place + " " + number + ": " + cause;
    }
  }

  @Override
  public boolean isFull() {
    return accepted + rejected >= spec.limit();
  }

  String origin() {
    return origin;
  }

  List<Dataset.Span> spans() {
    return List.copyOf(spans);
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  JsonNode mapping() {
    return mapping.json();
  }

  List<String> multiValued() {
    return List.copyOf(multiValued);
  }

  /** The {@code _index} of each record that was taken, where it has one. */
  List<String> indices() {
    return indices.stream().filter(index -> !index.isEmpty()).toList();
  }

  private static String describe(Origin origin) {
    if (origin instanceof Origin.File file) {
      return file.name();
    }
    return origin instanceof Origin.Generated generated
        ? "generator " + generated.name()
        : "inline documents";
  }
}
