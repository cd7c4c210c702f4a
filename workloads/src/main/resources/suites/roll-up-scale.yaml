title: How does the time of a roll-up grow with the documents?
description: A roll-up has a cell for each combination of its dimensions, so its time should stay level.

budget: 1m

data:
  weather:
    generate: {name: weather}

sweep: {setting: data.weather.generate.documents, values: [1000000, 10000000]}

variants:
  scan: {target: engine}
  roll-up:
    target: engine
    mappings:
      weather:
        composite:
          cube:
            type: star_tree
            config:
              date_dimension: {name: date, calendar_intervals: [month]}
              ordered_dimensions: [{name: country}, {name: element}]
              metrics: [{name: value, stats: [sum, max]}]

requests:
  terms-terms-max:
    index: weather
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
    body:
      size: 0
      aggs:
        month:
          date_histogram: {field: date, calendar_interval: month}
          aggs: {element: {terms: {field: element}}}

quick:
  sweep.values: [100000, 200000]
