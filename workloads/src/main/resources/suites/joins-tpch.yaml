title: How do the engine's joins compare with DuckDB's on TPC-H?
description: >-
  A semi-join through two levels, and an anti-join, each under an aggregation. The data is TPC-H's at
  scale 0.05; the queries are not the standard's.

data:
  customer: {generate: {name: tpch, table: customer, scale: 0.05}}
  orders: {generate: {name: tpch, table: orders, scale: 0.05}}
  lineitem: {generate: {name: tpch, table: lineitem, scale: 0.05}}

variants:
  duckdb: {target: sql}
  engine: {target: engine, shards: 5}

requests:
  large-air-orders:
    index: customer
    sql: |
      SELECT c_mktsegment, count(*) FROM customer
      WHERE c_custkey IN (SELECT o_custkey FROM orders WHERE o_orderkey IN (
        SELECT l_orderkey FROM lineitem WHERE l_shipmode = 'AIR' AND l_quantity >= 49))
      GROUP BY c_mktsegment
    body:
      size: 0
      aggs: &segments {segment: {terms: {field: c_mktsegment}}}
      query:
        join:
          indices: [orders]
          on: [c_custkey, o_custkey]
          request:
            query:
              join:
                indices: [lineitem]
                on: [o_orderkey, l_orderkey]
                request:
                  query: {bool: {filter: [{term: {l_shipmode: AIR}}, {range: {l_quantity: {gte: 49}}}]}}

  never-ordered:
    index: customer
    sql: |
      SELECT c_mktsegment, count(*) FROM customer ANTI JOIN orders ON c_custkey = o_custkey
      GROUP BY c_mktsegment
    body:
      size: 0
      aggs: *segments
      query: {bool: {must_not: {join: {indices: [orders], on: [c_custkey, o_custkey]}}}}

quick:
  data.*.generate.scale: 0.002
