# Keys in another order, anchors, and lists level with their keys.
---
units_of_recovery:
-   concurrency: &many 40    # shared below
    name: 'FIRST'
    changes: &usual [{table: a, inserts: 1}, {table: b,
        updates: 2,},]

# About the second.
-   {name: SECOND, concurrency: *many, changes: *usual}
# About the third.
-   name: THIRD
    concurrency: 3
    commit_every:
    changes:
tables:
    # About a.
    - name: "a"
      record_length: 1_000   # measured

    -
      # About b.
      name: b
      record_length: 20
name: >-
    A folded
    title
subscriptions:
- name: S
  tables:
  - a      # the big one
  - "b*"
staging:
# The end.
