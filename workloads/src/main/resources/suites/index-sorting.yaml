title: Does sorting the index by time speed up "latest first"?
description: >-
  A search that sorts as the index does, and needs no total, can stop after its first hits.
  Sorting makes indexing slower, which the suite `indexing` measures.

data:
  orders:
    # For your own documents, replace `generate` with `file: orders.csv`.
    generate: {name: orders, documents: 1000000}

variants:
  unsorted: {target: elasticsearch}
  sorted:
    target: elasticsearch
    settings: {sort.field: created, sort.order: desc}

parameters:
  status: {from: orders.status}

requests:
  latest:
    index: orders
    body:
      size: 20
      track_total_hits: false
      query: {term: {status: "{{status}}"}}
      sort: [{created: desc}]

  # An exact total can take back what stopping early gained.
  latest-with-total:
    index: orders
    body:
      size: 20
      track_total_hits: true
      query: {range: {amount: {gte: 100}}}
      sort: [{created: desc}]

  # The sorted index keeps a month's documents together.
  one-month:
    index: orders
    body:
      size: 0
      query: {range: {created: {gte: 2024-06-01, lt: 2024-07-01}}}
      aggs:
        revenue: {sum: {field: amount}}

quick:
  data.orders.generate.documents: 20000
