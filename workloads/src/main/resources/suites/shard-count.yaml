title: How many shards should the index have?
description: >-
  Each shard adds a fixed cost to a search, and lets one more core work on it. The answer depends on
  the cores of the machine and the size of the data, so run this on both at their real size.

data:
  orders:
    # For your own documents, replace `generate` with `file: orders.csv`.
    generate: {name: orders, documents: 1000000}

variants:
  one: {target: elasticsearch, shards: 1}
  four: {target: elasticsearch, shards: 4}
  sixteen: {target: elasticsearch, shards: 16}

parameters:
  product: {values: [product-100, product-200, product-300]}

requests:
  # Little work, so the cost of each shard shows.
  lookup:
    index: orders
    body:
      size: 10
      query: {term: {product: "{{product}}"}}
      sort: [{created: desc}]

  # Every document is read, so more cores can help.
  dashboard:
    index: orders
    body:
      size: 0
      aggs:
        month:
          terms: {field: month, size: 12}
          aggs:
            revenue: {sum: {field: amount}}

quick:
  data.orders.generate.documents: 20000
