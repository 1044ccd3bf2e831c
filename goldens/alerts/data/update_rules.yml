groups:
  - name: g
    rules:
      - alert: Down
        expr: up == 0
        labels: {severity: ticket}
        annotations: {summary: '{{ $labels.job }} is down'}
      - alert: Odd
        expr: odd
        annotations: {text: '{{ $labels.text }}'}
