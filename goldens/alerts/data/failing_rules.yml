groups:
  - name: limited
    limit: 1
    rules:
      - {record: copy, expr: many}
      - {alert: Many, expr: crowd}
      - alert: Same
        expr: twins
        labels: {i: one}
      - record: joined
        expr: left + on () right
      - {alert: Down, expr: up == 0, for: 5m, annotations: {summary: '{{ $labels.job }} is down'}}
      - {alert: Month, expr: when, annotations: {month: '{{ ($value | toTime).Month }}'}}
