title: How does the time of a roll-up grow with the documents?
description: A roll-up has a cell for each combination of its dimensions, so its time should stay level.

budget: 2m

data:
  weather:
    generate: {name: weather, documents: 1000000}

variants:
  once:
    target: engine
    mappings: &star-tree
      weather:
        composite:
          cube:
            type: star_tree
            config:
              date_dimension: {name: date, calendar_intervals: [month]}
              ordered_dimensions: [{name: country}, {name: element}]
              metrics: [{name: value, stats: [sum, max]}]
  tenfold:
    target: engine
    mappings: *star-tree
    data:
      weather:
        generate: {name: weather, documents: 10000000}

requests:
  terms-terms-max:
    index: weather
    answers: &other-data {may_differ: One variant has ten times the documents}
    body:
      size: 0
      aggs:
        country:
          terms: {field: country, size: 200}
          aggs:
            element:
              terms: {field: element}
              aggs: {highest: {max: {field: value}}}

  months-terms:
    index: weather
    answers: *other-data
    body:
      size: 0
      aggs:
        month:
          date_histogram: {field: date, calendar_interval: month}
          aggs: {element: {terms: {field: element}}}

quick:
  data.weather.generate.documents: 100000
  variants.tenfold.data.weather.generate.documents: 200000
