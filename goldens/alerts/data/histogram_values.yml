groups:
  - name: histograms
    rules:
      - alert: Fields
        expr: x
        annotations:
          whole: '{{ $value }}'
          fields: '{{ $value.Count }} took {{ .Value.Sum | humanizeDuration }}'
          queried: '{{ (query "x * 2" | first | value).Count }}'
      - {alert: Spans, expr: y, labels: {spans: '{{ $value.PositiveSpans }}'}}
