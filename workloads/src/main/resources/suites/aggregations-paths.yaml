title: What does each fast path buy?
description: >-
  Each request runs with all of the engine's fast paths, and with one of them switched off.
  The next best path then takes over, so this is what the path adds to all the others.

data:
  weather:
    generate: {name: weather, documents: 3000000}
  thinned:
    generate: {name: weather, documents: 3000000}
    deleted: 0.01

variants:
  all:
    target: engine
    baseline:
      - no-term-metadata
      - no-subtract-deleted
      - no-filter-metadata
      - no-filters-other-bucket
      - no-filter-by-filter
      - no-terms-as-filters
      - no-date-histogram-as-ranges
      - no-ranges-from-points
      - no-range-as-exists
      - no-min-max-from-points
      - no-dense-cells
      - no-decoded-columns
      - no-parallel-slices
      - no-cost-based-choice
  no-term-metadata: {target: engine, baseline: [], fast_paths: {except: [term_metadata]}}
  no-subtract-deleted: {target: engine, baseline: [], fast_paths: {except: [subtract_deleted]}}
  no-filter-metadata: {target: engine, baseline: [], fast_paths: {except: [filter_metadata]}}
  no-filters-other-bucket: {target: engine, baseline: [], fast_paths: {except: [filters_other_bucket]}}
  no-filter-by-filter: {target: engine, baseline: [], fast_paths: {except: [filter_by_filter]}}
  no-terms-as-filters: {target: engine, baseline: [], fast_paths: {except: [terms_as_filters]}}
  no-date-histogram-as-ranges: {target: engine, baseline: [], fast_paths: {except: [date_histogram_as_ranges]}}
  no-ranges-from-points: {target: engine, baseline: [], fast_paths: {except: [ranges_from_points]}}
  no-range-as-exists: {target: engine, baseline: [], fast_paths: {except: [range_as_exists]}}
  no-min-max-from-points: {target: engine, baseline: [], fast_paths: {except: [min_max_from_points]}}
  no-dense-cells: {target: engine, baseline: [], fast_paths: {except: [dense_cells]}}
  no-decoded-columns: {target: engine, baseline: [], fast_paths: {except: [decoded_columns]}}
  no-parallel-slices: {target: engine, baseline: [], fast_paths: {except: [parallel_slices]}}
  no-cost-based-choice: {target: engine, baseline: [], fast_paths: {except: [cost_based_choice]}}

requests:
  terms:
    variants: [all, no-term-metadata]
    index: weather
    body:
      size: 0
      aggs: &elements
        element: {terms: {field: element}}

  terms-with-deletions:
    variants: [all, no-subtract-deleted]
    index: thinned
    body: {size: 0, aggs: *elements}

  terms-in-a-covering-range:
    variants: [all, no-range-as-exists]
    index: weather
    body: {size: 0, query: {range: {date: {gte: "2020-01-01"}}}, aggs: *elements}

  filters:
    variants: [all, no-filter-metadata]
    index: weather
    body:
      size: 0
      aggs:
        kind:
          filters:
            filters: &kinds
              rain: {term: {element: PRCP}}
              snow: {term: {element: SNOW}}

  filters-and-the-rest:
    variants: [all, no-filters-other-bucket]
    index: weather
    body: {size: 0, aggs: {kind: {filters: {filters: *kinds, other_bucket: true}}}}

  narrow-filters-max:
    variants: [all, no-filter-by-filter]
    index: weather
    body:
      size: 0
      aggs:
        country:
          filters:
            filters: [{term: {country: country-20}}, {term: {country: country-30}}]
          aggs: &highest
            highest: {max: {field: value}}

  chosen-terms-max:
    variants: [all, no-terms-as-filters]
    index: weather
    body:
      size: 0
      aggs:
        country:
          terms: {field: country, include: [country-20, country-30]}
          aggs: *highest

  months:
    variants: [all, no-date-histogram-as-ranges]
    index: weather
    body: {size: 0, aggs: {month: {date_histogram: {field: date, calendar_interval: month}}}}

  ranges:
    variants: [all, no-ranges-from-points]
    index: weather
    body:
      size: 0
      aggs:
        band: {range: {field: value, ranges: [{to: 0}, {from: 0, to: 500}, {from: 500}]}}

  max:
    variants: [all, no-min-max-from-points]
    index: weather
    body: {size: 0, aggs: *highest}

  # With no choice by cost, this runs a pass per country, as Elasticsearch's rewrite does.
  terms-terms-max:
    variants: [all, no-dense-cells, no-decoded-columns, no-parallel-slices, no-cost-based-choice]
    index: weather
    body:
      size: 0
      aggs:
        country:
          terms: {field: country, size: 200}
          aggs:
            element: {terms: {field: element}, aggs: *highest}

expect:
  - {request: terms, variant: all, counter: documents_visited, at_most: 0}
  - {request: filters-and-the-rest, variant: all, counter: documents_visited, at_most: 0}

quick:
  data.*.generate.documents: 50000
