title: How fast are the engine's aggregations, beside Elasticsearch and DuckDB?
description: >-
  One shard and one segment. "no-cache" is the engine without its cache of decoded columns, and
  "general" without any fast path. "rewrite-off" is Elasticsearch without its filter rewrite.
  The engine and DuckDB are called in process, so only Elasticsearch pays for HTTP.

data:
  weather:
    generate: {name: weather, documents: 3000000}

variants:
  rewrite-off:
    target: elasticsearch
    cluster_settings: {search.aggs.rewrite_to_filter_by_filter: false}
  elasticsearch: {target: elasticsearch, baseline: rewrite-off}
  duckdb: {target: sql, enums: [country, element], baseline: []}
  general: {target: engine, fast_paths: none, baseline: rewrite-off}
  no-cache: {target: engine, column_cache: 0, baseline: [elasticsearch, general, duckdb]}
  engine: {target: engine, baseline: [elasticsearch, rewrite-off, general, duckdb]}

requests:
  terms-terms-max:
    index: weather
    body:
      size: 0
      aggs:
        country:
          terms: {field: country, size: 200}
          aggs: &highest-by-element
            element:
              terms: {field: element}
              aggs:
                highest: {max: {field: value}}
    sql: SELECT country, element, count(*), max(value) FROM weather GROUP BY country, element

  months-terms:
    index: weather
    body:
      size: 0
      aggs:
        month:
          date_histogram: &months {field: date, calendar_interval: month}
          aggs: &elements
            element: {terms: {field: element}}
    sql: SELECT date_trunc('month', date), element, count(*) FROM weather GROUP BY 1, 2

  terms-max:
    index: weather
    body: {size: 0, aggs: *highest-by-element}
    sql: SELECT element, count(*), max(value) FROM weather GROUP BY element

  terms:
    variants: &searchers [rewrite-off, elasticsearch, general, no-cache, engine]
    index: weather
    body: {size: 0, aggs: *elements}

  filters:
    variants: *searchers
    index: weather
    body:
      size: 0
      aggs:
        element:
          filters:
            filters:
              hottest: {term: {element: TMAX}}
              coldest: {term: {element: TMIN}}
              rain: {term: {element: PRCP}}
              snowfall: {term: {element: SNOW}}
              snow-depth: {term: {element: SNWD}}

  months:
    variants: *searchers
    index: weather
    body: {size: 0, aggs: {month: {date_histogram: *months}}}

expect:
  - {request: terms-terms-max, variant: engine, baseline: elasticsearch, time_ratio: {at_most: 0.1}}
  - {request: terms-terms-max, variant: engine, baseline: rewrite-off, time_ratio: {at_most: 0.2}}
  - {request: terms-terms-max, variant: engine, baseline: duckdb, time_ratio: {at_most: 0.5}}
  - {request: months-terms, variant: engine, baseline: elasticsearch, time_ratio: {at_most: 0.2}}
  - {request: terms-max, variant: engine, baseline: elasticsearch, time_ratio: {at_most: 0.25}}
  - {request: terms, variant: engine, baseline: general, time_ratio: {at_most: 0.05}}
  - {request: filters, variant: engine, baseline: general, time_ratio: {at_most: 0.05}}
  - {request: months, variant: engine, baseline: general, time_ratio: {at_most: 0.05}}
  - {request: terms-terms-max, variant: engine, baseline: general, time_ratio: {at_most: 1.1}}
  - {request: months-terms, variant: engine, baseline: general, time_ratio: {at_most: 1.1}}
  - {request: terms-max, variant: engine, baseline: general, time_ratio: {at_most: 1.1}}
  - {request: terms-terms-max, variant: general, time_ratio: {at_most: 1}}
  - {request: months-terms, variant: general, time_ratio: {at_most: 1}}
  - {request: terms-max, variant: general, time_ratio: {at_most: 1}}
  - {request: terms, variant: general, time_ratio: {at_most: 1}}
  - {request: filters, variant: general, time_ratio: {at_most: 1}}
  - {request: months, variant: general, time_ratio: {at_most: 1}}

# The time ratios are targets for the full size.
quick:
  data.weather.generate.documents: 50000
  expect: []
