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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes {@code run.json}. Every exception's message is fit to show to a user. */
public final class RunFile {
  /** The file's name in an output folder. */
  public static final String NAME = "run.json";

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

  private RunFile() {}

  /** Replaces the file in one step, so an interrupted write leaves the last whole record. */
  public static void write(RunRecord run, Path file) throws IOException {
    AtomicFile.write(file, JSON.writeValueAsString(run) + "\n");
  }

  public static RunRecord read(Path file) throws IOException {
    try {
      byte[] bytes = Files.readAllBytes(file);
      checkVersion(JSON.readTree(bytes).path("formatVersion"));
      RunRecord run = JSON.readValue(bytes, RunRecord.class);
      checkHistograms(run);
      return run;
    } catch (JsonProcessingException e) {
      JsonLocation location = e.getLocation();
      String line = location == null ? "" : "line " + location.getLineNr() + ": ";
      throw new IOException("Cannot read " + file + ": " + line + fault(e), e);
    } catch (IllegalArgumentException e) {
      throw new IOException("Cannot read " + file + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw new IOException("Cannot read " + file + ": " + AtomicFile.cause(e), e);
    }
  }

  private static void checkVersion(JsonNode version) {
    if (!version.isInt() || version.intValue() < 1) {
      throw new IllegalArgumentException("it has no formatVersion, so it is not a run record");
    }
    if (version.intValue() > RunRecord.FORMAT_VERSION) {
      throw new IllegalArgumentException(
          "it has format version "
              + version
              + ", and this Shardbench reads up to "
              + RunRecord.FORMAT_VERSION
              + ". Use a newer Shardbench");
    }
  }

  private static void checkHistograms(RunRecord run) {
    run.experiments().stream()
        .flatMap(experiment -> experiment.requests().stream())
        .flatMap(request -> request.measurements().stream())
        .flatMap(measurement -> Stream.of(measurement.histogram(), measurement.serviceHistogram()))
        .filter(Objects::nonNull)
        .forEach(Histograms::decode);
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
