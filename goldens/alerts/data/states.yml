groups:
  - name: states
    labels: {team: group, tier: one}
    rules:
      - alert: Slow
        expr: x > 0
        for: 2m
        labels: {team: rule}
      - alert: Sticky
        expr: x > 0
        keep_firing_for: 2m
        annotations: {last: '{{ $value }}'}
      - alert: Graded
        expr: y
        for: 1m
        labels:
          grade: '{{ if gt $value 5.0 }}high{{ else }}low{{ end }}'
          zone: ''
      - record: positive
        expr: x > 0
  - name: delayed
    query_offset: 2m
    rules:
      - record: y_delayed
        expr: y
