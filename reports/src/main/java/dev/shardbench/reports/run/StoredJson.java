package dev.shardbench.reports.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the files that users keep, strictly. Every exception's message is fit to show to
 * a user.
 */
final class StoredJson {

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .annotationIntrospector(new NullOnlyWhereNullable())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .enable(SerializationFeature.INDENT_OUTPUT)
          .build();

  private StoredJson() {}

  /** Replaces the file in one step, so an interrupted write leaves the last whole record. */
  static void write(Record value, Path file) throws IOException {
    AtomicFile.write(file, JSON.writeValueAsString(value) + "\n");
  }

  /**
   * Reads a file of any format up to {@code newestVersion}.
   *
   * @param migration rewrites the tree of an earlier format
   * @param check throws an IllegalArgumentException for content that is damaged
   */
  static <T> T read(
      Path file,
      Class<T> type,
      String kind,
      int newestVersion,
      Consumer<ObjectNode> migration,
      Consumer<T> check)
      throws IOException {
    try {
      byte[] bytes = Files.readAllBytes(file);
      JsonNode tree = JSON.readTree(bytes);
      checkVersion(tree.path("formatVersion"), kind, newestVersion);
      T value;
      if (tree.path("formatVersion").intValue() < newestVersion) {
        migration.accept((ObjectNode) tree);
        value = JSON.treeToValue(tree, type);
      } else {
        value = JSON.readValue(bytes, type);
      }
      check.accept(value);
      return value;
    } catch (JsonProcessingException e) {
      JsonLocation location = e.getLocation();
      String line =
          location == null || location.getLineNr() < 1 ? "" : "line " + location.getLineNr() + ": ";
      throw new IOException("Cannot read " + file + ": " + line + fault(e), e);
    } catch (IllegalArgumentException e) {
      throw new IOException("Cannot read " + file + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw new IOException("Cannot read " + file + ": " + AtomicFile.cause(e), e);
    }
  }

  private static void checkVersion(JsonNode version, String kind, int newestVersion) {
    if (!version.isInt() || version.intValue() < 1) {
      throw new IllegalArgumentException("it has no formatVersion, so it is not " + kind);
    }
    if (version.intValue() > newestVersion) {
      String newer = "it has format version " + version + ", and this Shardbench reads up to ";
      throw new IllegalArgumentException(newer + newestVersion + ". Use a newer Shardbench");
    }
  }

  private static String fault(JsonProcessingException e) {
    if (!(e instanceof JsonMappingException mapping) || mapping.getPath().isEmpty()) {
      return e instanceof JsonEOFException
          ? "the JSON is cut short"
          : "broken JSON: " + e.getOriginalMessage();
    }
    String place =
        mapping.getPath().stream()
            .map(s -> s.getFieldName() == null ? "[" + s.getIndex() + "]" : "." + s.getFieldName())
            .collect(Collectors.joining())
            .substring(1);
    if (e instanceof UnrecognizedPropertyException) {
      return "unknown key " + place;
    }
    if (e instanceof InvalidNullException) {
      return place + " is missing or null";
    }
    if (e instanceof ValueInstantiationException && e.getCause() != null) {
      return place + ": " + e.getCause().getMessage();
    }
    return place + " has a value of the wrong kind";
  }

  /** Refuses a null or missing value for each record component that is not marked nullable. */
  private static final class NullOnlyWhereNullable extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      if (member instanceof AnnotatedParameter parameter
          && parameter.getDeclaringClass().isRecord()
          && !parameter
              .getDeclaringClass()
              .getRecordComponents()[parameter.getIndex()]
              .getAnnotatedType()
              .isAnnotationPresent(Nullable.class)) {
        return JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL);
      }
      return JsonSetter.Value.empty();
    }
  }
}
