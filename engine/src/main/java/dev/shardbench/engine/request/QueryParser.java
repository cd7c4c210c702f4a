package dev.shardbench.engine.request;

import dev.shardbench.engine.index.DateMath;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.json.Scalar;
import dev.shardbench.engine.json.UnsupportedException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Elasticsearch's query language, and refuses what the engine cannot run. */
public final class QueryParser {
  private static final int MAX_TERMS = 65_536;

  private static final Map<String, String> MATCH_DEFAULTS =
      Map.of(
          "prefix_length", "0",
          "max_expansions", "50",
          "fuzzy_transpositions", "true",
          "lenient", "false",
          "auto_generate_synonyms_phrase_query", "true");

  private static final Map<String, String> QUERY_STRING_DEFAULTS =
      Map.of(
          "type", "\"best_fields\"",
          "max_determinized_states", "10000",
          "enable_position_increments", "true",
          "allow_leading_wildcard", "true",
          "fuzziness", "\"AUTO\"",
          "fuzzy_prefix_length", "0",
          "fuzzy_max_expansions", "50",
          "fuzzy_transpositions", "true",
          "auto_generate_synonyms_phrase_query", "true",
          "escape", "false");

  private QueryParser() {}

  public static QuerySpec parse(JsonValue json) {
    Map.Entry<String, JsonValue> clause = json.object().single("query type");
    JsonValue body = clause.getValue();
    return switch (clause.getKey()) {
      case "match_all" -> boosted(new QuerySpec.MatchAll(), body.object("boost"));
      case "match_none" -> boosted(new QuerySpec.MatchNone(), body.object("boost"));
      case "term" -> valueQuery(body, QuerySpec.Term::new);
      case "prefix" -> valueQuery(body, QuerySpec.Prefix::new);
      case "terms" -> terms(body.object());
      case "ids" -> ids(body.object("values", "boost"));
      case "range" -> range(body.object().single("field"));
      case "exists" -> exists(body.object("field", "boost"));
      case "match" -> match(body.object().single("field"));
      case "match_phrase" -> phrase(body.object().single("field"));
      case "query_string" -> queryString(body);
      case "bool" -> bool(body);
      case "constant_score" -> constantScore(body.object("filter", "boost"));
      case "join" -> join(body);
      default ->
          throw unsupported(
              json.object(),
              "unknown or unsupported query ["
                  + clause.getKey()
                  + "]; supported: match_all, match_none, term, terms, range, exists, prefix, ids,"
                  + " match, match_phrase, query_string, bool, constant_score, join");
    };
  }

  private static UnsupportedException unsupported(JsonObject query, String problem) {
    return query.unsupported(problem, node -> node.removeAll().putObject("match_all"));
  }

  private static QuerySpec queryString(JsonValue json) {
    JsonObject body =
        json.object()
            .allowOnly(
                QUERY_STRING_DEFAULTS,
                "query",
                "default_field",
                "fields",
                "default_operator",
                "minimum_should_match",
                "lenient",
                "analyze_wildcard",
                "phrase_slop",
                "time_zone",
                "boost");
    List<String> fields =
        Stream.of("default_field", "fields")
            .flatMap(key -> body.optional(key).stream())
            .flatMap(names -> names.oneOrMany().stream())
            .map(JsonValue::text)
            .toList();
    if (body.has("default_field") && fields.size() > 1) {
      throw body.invalid("give [default_field] or [fields], not both");
    }
    return boosted(
        new QuerySpec.QueryString(
            body.required("query").scalar(),
            fields,
            chooses(body, "default_operator", "and", "or"),
            minimumShouldMatch(body),
            body.optional("lenient").map(JsonValue::bool).orElse(null),
            body.bool("analyze_wildcard", false),
            body.integerAtLeast("phrase_slop", 0, 0),
            timeZone(body)),
        body);
  }

  private static ZoneId timeZone(JsonObject body) {
    return body.optional("time_zone").map(zone -> zone.as(DateMath::zone)).orElse(ZoneOffset.UTC);
  }

  private static QuerySpec valueQuery(JsonValue body, BiFunction<String, Scalar, QuerySpec> query) {
    Map.Entry<String, JsonValue> field = body.object().single("field");
    if (!field.getValue().node().isObject()) {
      return query.apply(field.getKey(), field.getValue().scalar());
    }
    JsonObject options =
        field.getValue().object().allowOnly(Map.of("case_insensitive", "false"), "value", "boost");
    return boosted(query.apply(field.getKey(), options.required("value").scalar()), options);
  }

  private static QuerySpec terms(JsonObject body) {
    Map.Entry<String, JsonValue> field = body.single("field", "boost");
    return boosted(
        new QuerySpec.Terms(field.getKey(), scalars(field.getValue().list(), body)), body);
  }

  private static QuerySpec ids(JsonObject body) {
    List<JsonValue> ids = body.optional("values").map(JsonValue::oneOrMany).orElse(List.of());
    return boosted(new QuerySpec.Terms(IndexMapping.ID, scalars(ids, body)), body);
  }

  private static List<Scalar> scalars(List<JsonValue> values, JsonObject query) {
    if (values.size() > MAX_TERMS) {
      throw new LimitExceededException(
          query.path(), values.size() + " values are more than the limit of " + MAX_TERMS);
    }
    return values.stream().map(JsonValue::scalar).toList();
  }

  private static QuerySpec range(Map.Entry<String, JsonValue> field) {
    JsonObject body =
        field
            .getValue()
            .object(
                "gt",
                "gte",
                "lt",
                "lte",
                "from",
                "to",
                "include_lower",
                "include_upper",
                "format",
                "time_zone",
                "boost");
    return boosted(
        new QuerySpec.Range(
            field.getKey(),
            bound(body, "gt", "gte", "from", "include_lower"),
            bound(body, "lt", "lte", "to", "include_upper"),
            body.scalar("format"),
            timeZone(body)),
        body);
  }

  private static QuerySpec.@Nullable Bound bound(
      JsonObject range, String exclusive, String inclusive, String plain, String includes) {
    if (range.has(plain) || range.has(includes)) {
      if (range.either(exclusive, inclusive).isPresent()) {
        throw range.invalid(
            "give ["
                + exclusive
                + "] or ["
                + inclusive
                + "], or else ["
                + plain
                + "] with ["
                + includes
                + "]");
      }
      Scalar value = range.scalar(plain);
      return value == null ? null : new QuerySpec.Bound(value, range.bool(includes, true));
    }
    return range
        .either(exclusive, inclusive)
        .map(value -> new QuerySpec.Bound(value.scalar(), range.has(inclusive)))
        .orElse(null);
  }

  private static QuerySpec exists(JsonObject body) {
    return boosted(new QuerySpec.Exists(body.required("field").scalar()), body);
  }

  private static QuerySpec match(Map.Entry<String, JsonValue> field) {
    JsonValue json = field.getValue();
    if (!json.node().isObject()) {
      return new QuerySpec.Match(field.getKey(), json.scalar(), false, null, false);
    }
    JsonObject body =
        json.object()
            .allowOnly(
                MATCH_DEFAULTS,
                "query",
                "operator",
                "minimum_should_match",
                "zero_terms_query",
                "boost");
    return boosted(
        new QuerySpec.Match(
            field.getKey(),
            body.required("query").scalar(),
            chooses(body, "operator", "and", "or"),
            minimumShouldMatch(body),
            chooses(body, "zero_terms_query", "all", "none")),
        body);
  }

  private static QuerySpec phrase(Map.Entry<String, JsonValue> field) {
    JsonValue json = field.getValue();
    if (!json.node().isObject()) {
      return new QuerySpec.Phrase(field.getKey(), json.scalar(), 0, false);
    }
    JsonObject body = json.object("query", "slop", "zero_terms_query", "boost");
    return boosted(
        new QuerySpec.Phrase(
            field.getKey(),
            body.required("query").scalar(),
            body.integerAtLeast("slop", 0, 0),
            chooses(body, "zero_terms_query", "all", "none")),
        body);
  }

  private static boolean chooses(JsonObject body, String key, String choice, String fallback) {
    return body.has(key) && body.required(key).equalsOption(choice, fallback);
  }

  private static QuerySpec bool(JsonValue json) {
    JsonObject body =
        json.object()
            .allowOnly(
                Map.of("adjust_pure_negative", "true"),
                "must",
                "filter",
                "should",
                "must_not",
                "minimum_should_match",
                "boost");
    return boosted(
        new QuerySpec.Bool(
            clauses(body, "must"),
            clauses(body, "filter"),
            clauses(body, "should"),
            clauses(body, "must_not"),
            minimumShouldMatch(body)),
        body);
  }

  private static List<QuerySpec> clauses(JsonObject bool, String key) {
    return bool.has(key)
        ? bool.required(key).oneOrMany().stream().map(QueryParser::parse).toList()
        : List.of();
  }

  private static @Nullable MinimumShouldMatch minimumShouldMatch(JsonObject body) {
    return body.optional("minimum_should_match").map(MinimumShouldMatch::parse).orElse(null);
  }

  private static QuerySpec constantScore(JsonObject body) {
    return boosted(new QuerySpec.ConstantScore(parse(body.required("filter"))), body);
  }

  private static QuerySpec join(JsonValue body) {
    JoinClause clause = JoinClause.parse(body);
    QuerySpec children =
        JoinClause.childQuery(body).map(QueryParser::parse).orElseGet(QuerySpec.MatchAll::new);
    return boosted(new QuerySpec.Join(clause, children), body.object());
  }

  private static QuerySpec boosted(QuerySpec query, JsonObject body) {
    float boost = body.optional("boost").map(JsonValue::number).orElse(1.0).floatValue();
    if (Float.compare(boost, 0) < 0 || Float.isInfinite(boost)) {
      throw body.required("boost").expected("a number that is not negative");
    }
    return boost == 1 ? query : new QuerySpec.Boosted(query, boost);
  }
}
