-- Each call is one step outside what its function takes.
-- RUN: %exit 1 qe-bind --keep-going %s 2>&1 | messages-only | %check
-- RUN: %exit 1 qe-bind -c 'SELECT grouping(DISTINCT value) FROM range(1) GROUP BY value'

CREATE TABLE t (n BIGINT, s VARCHAR, d DATE, m DECIMAL(5, 2), f DOUBLE);

-- These aggregates have the wrong arguments or clauses.
SELECT sum(n) WITHIN GROUP (ORDER BY n) FROM t;
--      CHECK:bind error: SUM takes no WITHIN GROUP
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY n, m) FROM t;
-- CHECK-NEXT:bind error: PERCENTILE_CONT is ordered by one key
SELECT percentile_cont(n, 0.5) WITHIN GROUP (ORDER BY n) FROM t;
-- CHECK-NEXT:bind error: PERCENTILE_CONT takes one argument
SELECT percentile_cont(n) FROM t;
-- CHECK-NEXT:bind error: PERCENTILE_CONT takes two arguments
SELECT percentile_cont(n, NULL) FROM t;
-- CHECK-NEXT:bind error: a percentile must be from 0 to 1
SELECT percentile_cont(n, -0.1) FROM t;
-- CHECK-NEXT:bind error: a percentile must be from 0 to 1
SELECT percentile_cont(n, 1.1) FROM t;
-- CHECK-NEXT:bind error: a percentile must be from 0 to 1
SELECT percentile_cont(n, f) FROM t;
-- CHECK-NEXT:unsupported error: PERCENTILE_CONT with a second argument that is not constant is not supported
SELECT median(n, 0.5) FROM t;
-- CHECK-NEXT:bind error: MEDIAN takes one argument
SELECT regr_count(n) FROM t;
-- CHECK-NEXT:bind error: REGR_COUNT takes two arguments
SELECT count(DISTINCT *) FROM t;
-- CHECK-NEXT:bind error: * stands only in a select list or COUNT(*)
SELECT count(t.*) FROM t;
-- CHECK-NEXT:bind error: * stands only in a select list or COUNT(*)
SELECT sum(*) FROM t;
-- CHECK-NEXT:bind error: * stands only in a select list or COUNT(*)
SELECT stddev(s) FROM t;
-- CHECK-NEXT:bind error: STDDEV needs a number, not VARCHAR
SELECT bool_and(n) FROM t;
-- CHECK-NEXT:bind error: BOOL_AND needs a BOOLEAN, not BIGINT
SELECT corr(n, s) FROM t;
-- CHECK-NEXT:bind error: CORR needs a number, not VARCHAR
SELECT corr(DISTINCT n, f) FROM t;
-- CHECK-NEXT:unsupported error: DISTINCT in an aggregate of pairs is not supported
SELECT sum(n) FILTER (WHERE n) FROM t;
-- CHECK-NEXT:bind error: FILTER needs a BOOLEAN, not BIGINT
SELECT only(n) FROM t;
-- CHECK-NEXT:unsupported error: function only is not supported
SELECT grouping() FROM t GROUP BY n;
-- CHECK-NEXT:bind error: GROUPING takes from 1 to 63 keys
SELECT grouping(s) FROM t GROUP BY n;
-- CHECK-NEXT:bind error: GROUPING takes only the keys of GROUP BY
SELECT n FROM t WHERE grouping(n) = 0 GROUP BY n;
-- CHECK-NEXT:bind error: GROUPING is not allowed in WHERE

-- So do these scalar functions.
SELECT now(1);
-- CHECK-NEXT:bind error: NOW takes no arguments
SELECT random(1);
-- CHECK-NEXT:bind error: RANDOM takes no arguments
SELECT date_part('year');
-- CHECK-NEXT:bind error: DATE_PART takes two arguments
SELECT date_part(1, d) FROM t;
-- CHECK-NEXT:bind error: expected a unit, such as 'year'
SELECT date_part(s, d) FROM t;
-- CHECK-NEXT:unsupported error: a unit is supported only as a constant
SELECT date_part(NULL, d) FROM t;
-- CHECK-NEXT:bind error: expected a unit, such as 'year'
SELECT date_trunc('epoch', d) FROM t;
-- CHECK-NEXT:bind error: unknown unit 'epoch'
SELECT concat_ws(',');
-- CHECK-NEXT:bind error: CONCAT_WS takes at least two arguments
SELECT coalesce();
-- CHECK-NEXT:bind error: COALESCE takes at least one argument
SELECT greatest(n, s) FROM t;
-- CHECK-NEXT:bind error: GREATEST cannot mix BIGINT and VARCHAR
SELECT least(n, s) FROM t;
-- CHECK-NEXT:bind error: LEAST cannot mix BIGINT and VARCHAR
SELECT abs();
-- CHECK-NEXT:bind error: cannot apply abs to no arguments
SELECT abs(DISTINCT n) FROM t;
-- CHECK-NEXT:bind error: abs is no aggregate, so it takes only arguments
SELECT unnest(1);
-- CHECK-NEXT:bind error: UNNEST needs a list or a struct, not BIGINT
SELECT from_unixtime(1, 'Nowhere');
-- CHECK-NEXT:bind error: unknown time zone 'Nowhere'
-- CHECK-NEXT:a zone is written like 'Europe/Berlin', 'UTC' or '+05:30'
SELECT to_date(s, '%Y', '%!') FROM t;
-- CHECK-NEXT:bind error: the date format '%!' has the unknown code '%!'
-- CHECK-NEXT:a percent sign is written %%
SELECT to_char(d, '%!') FROM t;
-- CHECK-NEXT:bind error: the date format '%!' has the unknown code '%!'
-- CHECK-NEXT:a percent sign is written %%
SELECT to_char(n, '%!') FROM t;
-- CHECK-NEXT:bind error: cannot apply to_char to BIGINT and VARCHAR
SELECT n FROM t ORDER BY n LIMIT random();
-- CHECK-NEXT:unsupported error: random() in LIMIT is not supported

-- So do these operators.
SELECT +s FROM t;
-- CHECK-NEXT:bind error: cannot apply + to VARCHAR
SELECT n || n FROM t;
-- CHECK-NEXT:bind error: cannot apply || to BIGINT and BIGINT
SELECT s LIKE s ESCAPE 'ab' FROM t;
-- CHECK-NEXT:bind error: ESCAPE takes at most one character
SELECT n IS FALSE FROM t;
-- CHECK-NEXT:bind error: IS FALSE needs a BOOLEAN, not BIGINT
SELECT d = 'soon' FROM t;
-- CHECK-NEXT:bind error: cannot read 'soon' as DATE
SELECT TRY_CAST(n AS TIMESTAMP) FROM t;
-- CHECK-NEXT:unsupported error: TRY_CAST of a number to TIMESTAMP is not supported
SELECT CAST([1] AS BIGINT UNSIGNED);
-- CHECK-NEXT:bind error: cannot cast BIGINT[] to UBIGINT
SELECT INTERVAL '8388608 months';
-- CHECK-NEXT:bind error: cannot read '8388608 months' as INTERVAL

-- So do these window functions.
SELECT lag(n, 1, s) OVER () FROM t;
-- CHECK-NEXT:bind error: LAG cannot mix BIGINT and VARCHAR
SELECT lead() OVER () FROM t;
-- CHECK-NEXT:bind error: LEAD takes at least one argument
SELECT lead(n, 1, 1, 1) OVER () FROM t;
-- CHECK-NEXT:bind error: LEAD takes at most three arguments
SELECT lag(n, 1.5) OVER () FROM t;
-- CHECK-NEXT:bind error: an offset must be a BIGINT, not DECIMAL(2,1)
SELECT ntile(0) OVER () FROM t;
-- CHECK-NEXT:bind error: NTILE's argument must be positive
SELECT ntile(NULL) OVER () FROM t;
-- CHECK-NEXT:bind error: NTILE's argument must be positive
SELECT ntile() OVER () FROM t;
-- CHECK-NEXT:bind error: NTILE takes one argument
SELECT rank(1) OVER () FROM t;
-- CHECK-NEXT:bind error: RANK takes no arguments
SELECT rank() FILTER (WHERE TRUE) OVER () FROM t;
-- CHECK-NEXT:bind error: only an aggregate takes FILTER
SELECT rank() OVER (ROWS 1 FOLLOWING) FROM t;
-- CHECK-NEXT:bind error: this frame ends before it starts
SELECT rank(DISTINCT n) OVER () FROM t;
-- CHECK-NEXT:bind error: only an aggregate takes DISTINCT
SELECT lag(n ORDER BY n) OVER () FROM t;
-- CHECK-NEXT:unsupported error: ORDER BY in the arguments of LAG is not supported
SELECT summ(n) OVER () FROM t;
-- CHECK-NEXT:unsupported error: window function summ is not supported
-- CHECK-NEXT:did you mean 'sum'?
SELECT sum(n) OVER (ROWS BETWEEN UNBOUNDED FOLLOWING AND UNBOUNDED FOLLOWING) FROM t;
-- CHECK-NEXT:bind error: this frame ends before it starts
SELECT sum(n) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED PRECEDING) FROM t;
-- CHECK-NEXT:bind error: this frame ends before it starts
SELECT sum(n) OVER (ORDER BY d RANGE 1.5 PRECEDING) FROM t;
-- CHECK-NEXT:bind error: this frame's offset must be an interval that is not negative
SELECT sum(n) OVER (ORDER BY d::TIMESTAMP RANGE 1 PRECEDING) FROM t;
-- CHECK-NEXT:bind error: this frame's offset must be an interval that is not negative
SELECT sum(n) OVER (ORDER BY m RANGE -1 PRECEDING) FROM t;
-- CHECK-NEXT:bind error: this frame's offset must be a number that is not negative
SELECT sum(n) OVER (w PARTITION BY n) FROM t WINDOW w AS ();
-- CHECK-NEXT:bind error: a window can add only the ORDER BY or frame that 'w' lacks
SELECT sum(n) OVER (w ORDER BY n) FROM t WINDOW w AS (ORDER BY s);
-- CHECK-NEXT:bind error: a window can add only the ORDER BY or frame that 'w' lacks
SELECT sum(n) OVER (w ROWS 1 PRECEDING) FROM t WINDOW w AS (ROWS 2 PRECEDING);
-- CHECK-NEXT:bind error: a window can add only the ORDER BY or frame that 'w' lacks
SELECT sum(n) OVER w FROM t WINDOW w AS (v), v AS ();
-- CHECK-NEXT:bind error: unknown window 'v'

-- And so do these series.
FROM range();
-- CHECK-NEXT:bind error: range takes a stop, or a start, a stop and perhaps a step
FROM range(1, 2, 3, 4);
-- CHECK-NEXT:bind error: range takes a stop, or a start, a stop and perhaps a step
FROM range(1.5);
-- CHECK-NEXT:bind error: this argument must be BIGINT, not DECIMAL(2,1)
FROM range(1, 2, 0);
-- CHECK-NEXT:bind error: a series cannot step by 0
FROM range(DATE '2024-01-01', DATE '2024-01-02');
-- CHECK-NEXT:bind error: a series of anything but integers needs an interval as its step
FROM range(DATE '2024-01-01', DATE '2024-01-02', INTERVAL '1 month 1 day');
-- CHECK-NEXT:unsupported error: a step of both months and days is not supported
FROM unnest(1);
-- CHECK-NEXT:bind error: UNNEST needs a list or a struct, not BIGINT
FROM series(1);
-- CHECK-NEXT:unsupported error: table function series is not supported
