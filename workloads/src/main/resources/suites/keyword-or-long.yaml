title: Should a numeric id be a keyword or a long?
description: >-
  A keyword finds its documents in a list that is ready to intersect with others. A long finds
  them in a tree, which also answers ranges. Both variants hold the same documents.

data:
  visits:
    # For your own documents, replace `generate` with `file: visits.csv`.
    generate: {name: visits, documents: 1000000, customers: 10000}

variants:
  long: {target: elasticsearch}
  keyword:
    target: elasticsearch
    # Laid over the shared mapping, so only what differs is written.
    mappings:
      visits:
        properties:
          customer_id: {type: keyword}

parameters:
  customer: {from: visits.customer_id}
  customers: {from: visits.customer_id, count: 200}

# There is no range here: keywords sort as text, so the answers would differ.
requests:
  one-id:
    index: visits
    body: {size: 10, query: {term: {customer_id: "{{customer}}"}}}

  many-ids:
    index: visits
    body:
      size: 0
      query: {terms: {customer_id: "{{customers}}"}}
      aggs:
        pages: {terms: {field: page}}

  top-ids:
    index: visits
    body:
      size: 0
      aggs:
        customers: {terms: {field: customer_id}}

quick:
  data.visits.generate.documents: 20000
  data.visits.generate.customers: 1000
