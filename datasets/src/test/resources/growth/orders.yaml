# First write the sample: GrowthBenchmark sample 'orders{documents: 1000000, products: 50000}' datasets/target/growth/orders.ndjson
title: Does a twentieth of the orders, grown back, behave like all of them?
data:
  orders: {generate: {name: orders, documents: 1000000, products: 50000}}
variants:
  real: {target: elasticsearch, shards: 1}
  grown:
    target: elasticsearch
    shards: 1
    data:
      orders:
        file: ../../../../target/growth/orders.ndjson
        grow: 1000000
        mappings:
          properties:
            tenant: {type: keyword}
            month: {type: keyword}
            status: {type: keyword}
            product: {type: keyword}
            amount: {type: double}
            created: {type: date}
parameters:
  tenant: {values: [tenant-3, tenant-10, tenant-30, tenant-100]}
  product: {values: [product-50, product-200, product-500, product-1000]}
requests:
  one-product:
    index: orders
    body: {size: 10, query: {term: {product: "{{product}}"}}, sort: [{amount: desc}]}
    answers: {may_differ: The documents differ}
  tenant-months:
    index: orders
    body: {size: 0, query: {term: {tenant: "{{tenant}}"}}, aggs: {m: {terms: {field: month, size: 12}, aggs: {s: {sum: {field: amount}}}}}}
    answers: {may_differ: The documents differ}
  dashboard:
    index: orders
    body: {size: 0, aggs: {m: {terms: {field: status}, aggs: {s: {avg: {field: amount}}}}}}
    answers: {may_differ: The documents differ}
  top-products:
    index: orders
    body: {size: 0, query: {range: {amount: {gte: 400}}}, aggs: {p: {terms: {field: product}}}}
    answers: {may_differ: The documents differ}
  newest:
    index: orders
    body: {size: 10, query: {term: {status: paid}}, sort: [{created: desc}]}
    answers: {may_differ: The documents differ}
