title: Should order lines be nested, or documents of their own?
description: >-
  "nested" has a document for each order, with its lines inside. "denormalised" has a document for
  each line, which repeats its order's fields. Both hold the same lines.

data:
  orders:
    # For your own documents, use `file` here and below, and map the lines as {type: nested}.
    generate: {name: baskets, orders: 250000, shape: nested}

variants:
  nested: {target: elasticsearch}
  denormalised:
    target: elasticsearch
    # Replaces the shared entry, for this variant alone.
    data:
      orders:
        generate: {name: baskets, orders: 250000, shape: flat}

parameters:
  channel: {values: [web, app, shop, phone]}
  product: {values: [product-1, product-10, product-100]}

# Each shape needs its own request. Their answers are compared by name, so the denormalised one has
# a filter called `lines` where the other steps into the nested lines. The totals count orders in
# one and lines in the other, and are left out of the comparison.
requests:
  top-products:
    index: orders
    answers: {ignore: [hits.total]}
    body:
      size: 0
      query: {term: {channel: "{{channel}}"}}
      aggs:
        lines:
          nested: {path: lines}
          aggs: &products
            products:
              terms: {field: lines.product}
              aggs:
                units: {sum: {field: lines.quantity}}
    per_variant:
      denormalised:
        body:
          size: 0
          query: {term: {channel: "{{channel}}"}}
          aggs:
            lines: {filter: {match_all: {}}, aggs: *products}

  one-product:
    index: orders
    answers: {ignore: [hits.total, aggregations.lines.doc_count]}
    body:
      size: 0
      query:
        nested: {path: lines, query: &product {term: {lines.product: "{{product}}"}}}
      aggs:
        lines:
          nested: {path: lines}
          aggs: &price
            product:
              filter: *product
              aggs:
                price: {avg: {field: lines.price}}
    per_variant:
      denormalised:
        body:
          size: 0
          query: *product
          aggs:
            lines: {filter: {match_all: {}}, aggs: *price}

quick:
  data.orders.generate.orders: 5000
  variants.denormalised.data.orders.generate.orders: 5000
