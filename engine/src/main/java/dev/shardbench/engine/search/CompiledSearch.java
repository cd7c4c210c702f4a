package dev.shardbench.engine.search;

import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.join.local.LocalJoins;
import dev.shardbench.engine.json.Scalar;
import dev.shardbench.engine.query.QueryCompiler;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Sort;
import org.jspecify.annotations.Nullable;

/**
 * A search request compiled against one index's mapping, and shared by its shards.
 *
 * @param order null for the order of falling score
 * @param collapse null unless hits are collapsed
 */
record CompiledSearch(
    QueryCompiler compiler,
    Query query,
    @Nullable HitOrder order,
    @Nullable Collapse collapse,
    FieldValues fields) {
  static CompiledSearch of(SearchRequest request, IndexMapping mapping, LocalJoins joins) {
    QueryCompiler compiler = joins.compiler(mapping);
    Scalar collapse = request.hits().collapse();
    return new CompiledSearch(
        compiler,
        compiler.compile(request.query()),
        request.hits().sort().isEmpty() ? null : new HitOrder(request.hits().sort(), mapping),
        collapse == null ? null : Collapse.on(collapse, mapping),
        new FieldValues(request.hits().fields(), mapping));
  }

  Sort sort() {
    return order == null ? Sort.RELEVANCE : order.sort;
  }
}
