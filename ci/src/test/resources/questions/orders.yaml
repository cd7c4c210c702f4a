title: Which layout suits 5 million orders?
data:
  orders: {generate: {name: orders, documents: 250000, tenants: 1000, products: 50000}, full_size: 5000000}
variants:
  today: {target: elasticsearch}
  four-shards: {target: elasticsearch, shards: 4}
  unindexed-product: {target: elasticsearch, mappings: {orders: {properties: {product: {type: keyword, index: false}}}}}
  sorted-by-tenant: {target: elasticsearch, settings: {sort.field: tenant}}
parameters:
  tenant: {values: [tenant-3, tenant-10, tenant-30, tenant-100]}
  product: {values: [product-500, product-1000, product-2000, product-3000]}
requests:
  largest-of-a-product:
    index: orders
    weight: 50
    body: {query: {term: {product: "{{product}}"}}, sort: [{amount: desc}]}
  months-of-a-tenant:
    index: orders
    weight: 30
    body: {size: 0, query: {term: {tenant: "{{tenant}}"}}, aggs: {months: {terms: {field: month, size: 12}, aggs: {sum: {sum: {field: amount}}}}}}
  means-by-status:
    index: orders
    weight: 5
    body: {size: 0, aggs: {statuses: {terms: {field: status}, aggs: {mean: {avg: {field: amount}}}}}}
