title: Did upgrading Elasticsearch slow any aggregation down?
description: >-
  Three releases hold the same weather readings. Each is restarted eight times, and a restart is
  the sample, because two JVMs never settle in quite the same way.

# A JVM that settles badly moves a time by a fifth, so five launches are too few to be sure.
rounds: 8
restarts: 8

data:
  weather:
    generate: {name: weather, documents: 1000000}

variants:
  7.12.1: {target: elasticsearch, version: 7.12.1}
  7.13.4: {target: elasticsearch, version: 7.13.4}
  8.19.21: {target: elasticsearch, version: 8.19.21}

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
