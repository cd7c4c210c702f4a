title: Is the engine fast on ordinary searches, beside Elasticsearch and DuckDB?
description: >-
  Events in time order, in eight segments of one shard. "no-cache" is the engine without its cache
  of decoded columns, and "rewrite-off" is Elasticsearch without its filter rewrite. Every system
  may use all cores. The engine and DuckDB are called in process, so only Elasticsearch pays for HTTP.

budget: 30m

data:
  logs:
    generate: {name: logs, documents: 2000000}

variants:
  elasticsearch: {target: elasticsearch, segments: 8}
  rewrite-off:
    target: elasticsearch
    segments: 8
    cluster_settings: {search.aggs.rewrite_to_filter_by_filter: false}
    baseline: []
  duckdb: {target: sql, enums: [shop, kind, user], baseline: []}
  no-cache: {target: engine, segments: 8, column_cache: 0, baseline: [elasticsearch, rewrite-off]}
  engine: {target: engine, segments: 8, baseline: [elasticsearch, rewrite-off, duckdb]}

requests:
  latest-of-a-kind:
    variants: &hits [elasticsearch, no-cache, engine]
    index: logs
    body: {size: 100, query: {term: {kind: purchase}}, sort: [{time: desc}]}

  users-by-kind:
    index: logs
    body:
      size: 0
      aggs:
        kind:
          terms: {field: kind}
          aggs: {users: {cardinality: {field: user}}}
    sql: SELECT kind, count(*), count(DISTINCT "user") FROM logs GROUP BY kind

  filtered-shops:
    index: logs
    body:
      size: 0
      query:
        bool:
          filter:
            - range: {price: {gte: 100, lt: 300}}
            - terms: {kind: [cart, purchase, refund]}
      aggs:
        shop:
          terms: {field: shop}
          aggs: {price: {avg: {field: price}}}
    sql: >-
      SELECT shop, count(*), avg(price) FROM logs
      WHERE price >= 100 AND price < 300 AND kind IN ('cart', 'purchase', 'refund')
      GROUP BY shop ORDER BY 2 DESC, 1 LIMIT 10

  top-spenders:
    index: logs
    body:
      size: 0
      aggs:
        user:
          terms: {field: user, order: {spent: desc}}
          aggs: {spent: {sum: {field: price}}}
    sql: SELECT "user", count(*), sum(price) FROM logs GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 10

  tags-stats:
    variants: &searchers [elasticsearch, rewrite-off, no-cache, engine]
    index: logs
    body:
      size: 0
      aggs:
        tag:
          terms: {field: tags, size: 40}
          aggs: {price: {stats: {field: price}}}

  one-shop-by-time:
    variants: *searchers
    index: logs
    body:
      size: 0
      query: {term: {shop: shop-10}}
      aggs:
        time:
          date_histogram: {field: time, fixed_interval: 3h, time_zone: Europe/Berlin}
          aggs: {revenue: {sum: {field: price}}}

  three-words:
    variants: *hits
    index: logs
    body: {query: {match: {message: word20 word150 word900}}}

  # After the sorts of Rally's http_logs and nyc_taxis tracks.
  dearest-of-a-month:
    variants: *hits
    index: logs
    body:
      query: {range: {time: {gte: "2024-06-01", lt: "2024-07-01"}}}
      sort: [{price: desc}, {time: asc}]

  # After http_logs' hourly aggregation.
  days:
    index: logs
    body: {size: 0, aggs: {day: {date_histogram: {field: time, calendar_interval: day}}}}
    sql: SELECT date_trunc('day', time), count(*) FROM logs GROUP BY 1

  # After nyc_taxis' distance and amount aggregation.
  price-bands:
    index: logs
    body:
      size: 0
      query: {range: {price: {gte: 0, lt: 250}}}
      aggs:
        band:
          histogram: {field: price, interval: 5}
          aggs: {price: {stats: {field: price}}}
    sql: >-
      SELECT floor(price / 5) * 5, count(*), count(price), min(price), max(price), avg(price), sum(price)
      FROM logs WHERE price >= 0 AND price < 250 GROUP BY 1

  # After ClickBench's filtered count.
  filtered-count:
    index: logs
    body:
      size: 0
      track_total_hits: true
      query: {bool: {filter: {range: {price: {gte: 50}}}, must_not: {term: {kind: view}}}}
    sql: SELECT count(*) FROM logs WHERE price >= 50 AND kind <> 'view'

  # The next four are after OpenSearch Benchmark's big5 workload.
  users:
    index: logs
    body: {size: 0, aggs: {users: {cardinality: {field: user}}}}
    sql: SELECT count(DISTINCT "user") FROM logs

  busiest-users:
    index: logs
    body: {size: 0, aggs: {user: {terms: {field: user, size: 500}}}}
    sql: SELECT "user", count(*) FROM logs GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 500

  prices-by-month:
    variants: *searchers
    index: logs
    body:
      size: 0
      aggs:
        price:
          range: {field: price, ranges: [{to: 10}, {from: 10, to: 100}, {from: 100}]}
          aggs: {month: {date_histogram: {field: time, calendar_interval: month}}}

  latest-with-a-word:
    variants: *hits
    index: logs
    body:
      query: {bool: {must: {match: {message: word50}}, filter: {term: {kind: search}}}}
      sort: [{time: desc}]

  # A dashboard's percentiles.
  price-percentiles:
    variants: *searchers
    index: logs
    body:
      size: 0
      aggs:
        kind:
          terms: {field: kind}
          aggs: {price: {percentiles: {field: price, percents: [50, 95, 99]}}}

quick:
  data.logs.generate.documents: 50000
