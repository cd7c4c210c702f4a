title: What does a roll-up cost to load and to store?

budget: 4m

data:
  weather:
    generate: {name: weather, documents: 1000000}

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
  load:
    ingest: {index: weather, clients: 2}

quick:
  data.weather.generate.documents: 150000
