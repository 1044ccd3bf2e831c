-- SQL's table function promql.
-- RUN: %exit 1 %engines qe-run --series %S/../data/requests.om --keep-going --format csv %s 2>&1 | %check

CREATE TABLE owners (job VARCHAR, team VARCHAR);
INSERT INTO owners VALUES ('api', 'core'), ('web', 'front');

-- Without a time, it runs at the newest sample.
SELECT team, value FROM promql('sum by (job) (rate(requests_total[2m]))') JOIN owners USING (job);
--      CHECK:team,value
-- CHECK-NEXT:core,15.5
-- CHECK-NEXT:front,2.0

FROM promql('count(requests_total)', TIMESTAMP '2024-01-01 00:01:00', '2024-01-01T01:02:00+01:00', INTERVAL '1 minute');
-- CHECK-EMPTY:
-- CHECK-NEXT:metric,labels,time,value
-- CHECK-NEXT:,{},2024-01-01T00:01:00,3.0
-- CHECK-NEXT:,{},2024-01-01T00:02:00,3.0

SELECT a.value - b.value AS growth
FROM promql('sum(requests_total)', '2024-01-01 00:02:00') a,
     promql('sum(requests_total)', TIMESTAMPTZ '2024-01-01 00:02:00Z' - INTERVAL '1 minute') b;
-- CHECK-EMPTY:
-- CHECK-NEXT:growth
-- CHECK-NEXT:1050.0

-- The labels have their columns even when the answer is empty.
FROM promql('label_replace(requests_total, "copy", "$1", "job", "(.*)") > 1e9');
-- CHECK-EMPTY:
-- CHECK-NEXT:metric,labels,time,value,code,copy,job

FROM promql('quantile(2, vector(1))');
-- CHECK-NEXT:<promql>:1: note: PromQL warning: quantile value should be between 0 and 1, got 2 (1:10)
-- CHECK-EMPTY:
-- CHECK-NEXT:metric,labels,time,value
-- CHECK-NEXT:,{},2024-01-01T00:02:00,inf

FROM promql('sum(');
-- CHECK-NEXT:<promql>:1:5: parse error: expected an expression, found the end of the query
-- CHECK-NEXT:sum(
-- CHECK-NEXT:    ^

FROM promql('clear');
-- CHECK-NEXT:<promql>:1:1: bind error: promql takes a query, and no command
-- CHECK-NEXT:clear
-- CHECK-NEXT:^

FROM promql('up', now(), now(), '0s');
-- CHECK-NEXT:{{.*}}promql_function.sql:[[@LINE-1]]:33: bind error: a step is a positive duration without months, such as '1m' or INTERVAL '1 minute'
-- CHECK-NEXT:FROM promql('up', now(), now(), '0s');
-- CHECK-NEXT:                                ^~~~

FROM promql('up', 5);
-- CHECK-NEXT:{{.*}}promql_function.sql:[[@LINE-1]]:19: bind error: this argument must be a timestamp, not BIGINT
-- CHECK-NEXT:FROM promql('up', 5);
-- CHECK-NEXT:                  ^
