groups:
  - name: api
    rules:
      - record: job:errors:rate5m
        expr: sum by (job) (rate(errors_total[5m]))
      - alert: ManyErrors
        expr: job:errors:rate5m > 1
        for: 5m
        labels:
          severity: page
        annotations:
          summary: '{{ $labels.job }} has {{ $value | humanize }} errors a second'
      - alert: InstanceDown
        expr: up == 0
        for: 2m
