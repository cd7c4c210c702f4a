title: Do the fast paths hold up on awkward data?
description: >-
  Deletions, many segments, a field of many terms, and a selective query under many filters.
  Fast paths must not lose to the engine's general path, nor that to Elasticsearch's, which runs
  here with its filter rewrite off.

data:
  thinned:
    generate: {name: weather, documents: 3000000}
    deleted: 0.01
  diverse:
    generate: {name: weather, documents: 3000000, countries: 500000}

variants:
  rewrite-off:
    target: elasticsearch
    cluster_settings: &rewrite-off {search.aggs.rewrite_to_filter_by_filter: false}
  general: {target: engine, fast_paths: none, baseline: rewrite-off}
  engine: {target: engine, baseline: general}
  rewrite-off-split:
    {target: elasticsearch, segments: 30, cluster_settings: *rewrite-off, baseline: []}
  general-split: {target: engine, segments: 30, fast_paths: none, baseline: rewrite-off-split}
  engine-split: {target: engine, segments: 30, baseline: general-split}

requests:
  terms-with-deletions:
    variants: &merged [rewrite-off, general, engine]
    index: thinned
    body: {size: 0, aggs: {element: {terms: {field: element}}}}

  nested-with-deletions:
    variants: *merged
    index: thinned
    body: &nested
      size: 0
      aggs:
        country:
          terms: {field: country, size: 200}
          aggs:
            element:
              terms: {field: element}
              aggs:
                highest: {max: {field: value}}

  nested-in-many-segments:
    variants: [rewrite-off-split, general-split, engine-split]
    index: thinned
    body: *nested

  many-terms:
    variants: *merged
    index: diverse
    body: {size: 0, aggs: {country: {terms: {field: country}}}}

  many-terms-nested:
    variants: *merged
    index: diverse
    body: *nested

  selective-filters:
    variants: *merged
    index: thinned
    body:
      size: 0
      query: {term: {value: 100}}
      aggs:
        country:
          filters:
            filters:
              - {term: {country: country-1}}
              - {term: {country: country-2}}
              - {term: {country: country-3}}
              - {term: {country: country-4}}
              - {term: {country: country-5}}
              - {term: {country: country-6}}
              - {term: {country: country-7}}
              - {term: {country: country-8}}
              - {term: {country: country-9}}
              - {term: {country: country-10}}
              - {term: {country: country-11}}
              - {term: {country: country-12}}
              - {term: {country: country-13}}
              - {term: {country: country-14}}
              - {term: {country: country-15}}
              - {term: {country: country-16}}
              - {term: {country: country-17}}
              - {term: {country: country-18}}
              - {term: {country: country-19}}
              - {term: {country: country-20}}
              - {term: {country: country-21}}
              - {term: {country: country-22}}
              - {term: {country: country-23}}
              - {term: {country: country-24}}
              - {term: {country: country-25}}
              - {term: {country: country-26}}
              - {term: {country: country-27}}
              - {term: {country: country-28}}
              - {term: {country: country-29}}
              - {term: {country: country-30}}
              - {term: {country: country-31}}
              - {term: {country: country-32}}
              - {term: {country: country-33}}
              - {term: {country: country-34}}
              - {term: {country: country-35}}
              - {term: {country: country-36}}
              - {term: {country: country-37}}
              - {term: {country: country-38}}
              - {term: {country: country-39}}
              - {term: {country: country-40}}

expect:
  - {request: terms-with-deletions, variant: engine, time_ratio: {at_most: 0.2}}
  - {request: nested-with-deletions, variant: engine, time_ratio: {at_most: 1.1}}
  - {request: many-terms, variant: engine, time_ratio: {at_most: 1.1}}
  - {request: many-terms-nested, variant: engine, time_ratio: {at_most: 1.1}}
  - {request: selective-filters, variant: engine, time_ratio: {at_most: 1.1}}
  - {request: nested-in-many-segments, variant: engine-split, time_ratio: {at_most: 1.1}}
  - {request: terms-with-deletions, variant: general, time_ratio: {at_most: 1}}
  - {request: nested-with-deletions, variant: general, time_ratio: {at_most: 1}}
  - {request: many-terms, variant: general, time_ratio: {at_most: 1}}
  - {request: many-terms-nested, variant: general, time_ratio: {at_most: 1}}
  - {request: selective-filters, variant: general, time_ratio: {at_most: 1}}
  - {request: nested-in-many-segments, variant: general-split, time_ratio: {at_most: 1}}

# The time ratios are targets for the full size.
quick:
  data.*.generate.documents: 30000
  expect: []
