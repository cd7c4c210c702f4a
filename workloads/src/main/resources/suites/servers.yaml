title: How do Elasticsearch, OpenSearch and the engine compare on aggregations?
description: >-
  The same weather readings in one segment of one shard. The engine runs in process, so it pays
  for no HTTP, and it uses both cores where the servers use one for a segment.

data:
  weather:
    generate: {name: weather, documents: 3000000}

variants:
  elasticsearch: {target: elasticsearch}
  opensearch: {target: opensearch}
  engine: {target: engine, baseline: [elasticsearch, opensearch]}

requests:
  terms:
    index: weather
    body: {size: 0, aggs: {element: {terms: {field: element}}}}
  filters:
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
    index: weather
    body: {size: 0, aggs: {month: {date_histogram: {field: date, calendar_interval: month}}}}
  terms-max:
    index: weather
    body:
      size: 0
      aggs:
        element: &highest-by-element
          terms: {field: element}
          aggs:
            highest: {max: {field: value}}
  months-terms:
    index: weather
    body:
      size: 0
      aggs:
        month:
          date_histogram: {field: date, calendar_interval: month}
          aggs:
            element: {terms: {field: element}}
  terms-terms-max:
    index: weather
    body:
      size: 0
      aggs:
        country:
          terms: {field: country, size: 200}
          aggs:
            element: *highest-by-element
