title: Which layout suits 5 million flights?
data:
  flights: {generate: {name: flights, documents: 250000}, full_size: 5000000}
variants:
  today: {target: elasticsearch}
  routed: {target: elasticsearch, shards: 6, route_by: OriginCountry}
  two-shards: {target: elasticsearch, shards: 2}
  sorted-by-price: {target: elasticsearch, settings: {sort.field: AvgTicketPrice}}
  mapped-terms: {target: elasticsearch}
parameters:
  country: {values: [DE, CO, KR, NL]}
requests:
  cities-of-a-country:
    index: flights
    weight: 40
    body: {size: 0, query: {term: {OriginCountry: "{{country}}"}}, aggs: {cities: {terms: {field: OriginCityName, size: 16}}}}
    per_variant:
      routed: {routing: "{{country}}"}
      mapped-terms:
        body: {size: 0, query: {term: {OriginCountry: "{{country}}"}}, aggs: {cities: {terms: {field: OriginCityName, size: 16, execution_hint: map}}}}
  cheapest-to-a-country:
    index: flights
    weight: 40
    body: {query: {term: {DestCountry: "{{country}}"}}, sort: [AvgTicketPrice], track_total_hits: false}
  prices-by-carrier:
    index: flights
    weight: 2
    body: {size: 0, aggs: {carriers: {terms: {field: Carrier}, aggs: {highest: {max: {field: AvgTicketPrice}}}}}}
