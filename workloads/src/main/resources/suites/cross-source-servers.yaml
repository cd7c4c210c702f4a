title: How should PostgreSQL be joined to ClickHouse?
description: >-
  Customers are in PostgreSQL and their visits, about ten each, in ClickHouse.
  "per-parent" asks for each customer's visits in turn, "batched" sends all the customers' ids at
  once, and "scan" reads every visit and keeps those that match.

data:
  customers:
    generate: {name: customers, documents: 10000}
  visits:
    generate: {name: visits, documents: 100000, customers: 10000}

# Both servers run on loopback. To see what distance costs, add "delay: 2ms" to a source.
sources:
  shop: {kind: postgresql, data: [customers]}
  events: {kind: clickhouse, data: [visits]}

models:
  Customers: {sync: shop, dataPath: customers, relations: {visits: Visits}}
  Visits: {sync: events, dataPath: visits}

variants:
  per-parent: {target: engine, strategy: per_parent}
  batched: {target: engine, strategy: batched}
  scan: {target: engine, strategy: scan}

requests:
  customers-with-visits:
    select:
      root: Customers
      selection: {id: true, name: true}
      query:
        id: {lte: 1000}
        visits:
          query: {customer_id: {eq: {"@ref": [id]}}}
          selection: {page: true, at: true}
          sortBy: at

sweep:
  label: parents
  setting: requests.customers-with-visits.select.query.id.lte
  values: [10, 100, 1000]

expect:
  - {request: customers-with-visits, variant: batched, counter: round_trips, at_most: 2}

quick:
  data.customers.generate.documents: 1000
  data.visits.generate.documents: 10000
  data.visits.generate.customers: 1000
  sweep.values: [10, 100]
