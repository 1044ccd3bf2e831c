groups:
  - name: reader
    rules:
      - record: copy
        expr: source
  - name: writer
    interval: 1h  # A test ignores this.
    rules:
      - record: early
        expr: source
      - record: source
        expr: x
      - record: total
        expr: sum(x) + (sum(total) or vector(0))
      - record: ahead
        expr: x offset -2m
      - record: both
        expr: x * 10
      - record: steps
        expr: count_over_time(x[2m59s:])
