title: Where do objects lose?
description: >-
  One field with one value, one level down: flat projection repeats nothing, and each object costs
  its braces and its key on top of the value.

budget: 1m

data:
  roles: {generate: {name: permissions, table: roles, fan_out: 20}}
  policies: {generate: {name: permissions, table: policies}}

variants:
  flat: {target: engine}
  object: {target: engine}

requests:
  one-value:
    index: roles
    body:
      size: 500
      _source: false
      fields: [granted]
      query:
        join:
          indices: [policies]
          on: [policy, name]
          request:
            project: [{field: {name: name, alias: granted}}]
    per_variant:
      object:
        body:
          size: 500
          _source: false
          fields: [granted]
          query:
            join:
              indices: [policies]
              on: [policy, name]
              request:
                runtime_mappings:
                  granted: {type: federate_object, fields: [name]}
                project: [{field: {name: granted}}]
