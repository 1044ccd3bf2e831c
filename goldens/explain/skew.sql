-- Estimates follow frequent values, correlated columns and skewed keys.
-- RUN: qe-explain --analyze %s | grep -E '^ +(Filter|InnerJoin).* actual' | sed 's/ cost=[^ ]*//' | %match

-- Half of the posts are by user 0, who alone has a reputation of 1000. Posts have over 131,072
-- rows, and so are sampled.
CREATE TABLE users AS
SELECT value AS id, CASE WHEN value = 0 THEN 1000 ELSE value % 10 END AS reputation FROM range(1000);
CREATE TABLE posts AS
SELECT CASE WHEN value % 2 = 0 THEN 0 ELSE value % 1000 END AS owner, value % 50 AS score,
  value % 50 * 3 AS views
FROM range(200000);

SELECT owner FROM posts WHERE owner = 0;
-- CHECK:{{ +}}Filter[{{.*}} actual=100000 error=1.{{[01]}}x{{.*}}

SELECT owner FROM posts WHERE score >= 45 AND views >= 135;
-- CHECK-NEXT:{{ +}}Filter[{{.*}} actual=20000 error=1.{{[01]}}x{{.*}}

SELECT score FROM posts JOIN users ON owner = id WHERE reputation = 1000;
-- CHECK-NEXT:{{ +}}InnerJoin[{{.*}} actual=100000 error=1.{{[01]}}x{{.*}}
-- CHECK-NEXT:{{ +}}Filter[{{.*}} actual=1 error=1.0x

-- The accounts are too many to be their own sample, so the frequent owner is looked up among all.
CREATE TABLE accounts AS SELECT value AS id, 100000 / (1 + value) AS reputation FROM range(140000);
SELECT score FROM posts JOIN accounts ON owner = id WHERE reputation = 100000;
-- CHECK-NEXT:{{ +}}InnerJoin[{{.*}} actual=100000 error=1.{{[01]}}x{{.*}}
-- CHECK-NEXT:{{ +}}Filter[{{.*}} actual=1 {{.*}}

-- Each post has one nearest user at most.
SELECT score FROM posts ASOF JOIN users ON owner >= id;
-- CHECK-NEXT:{{ +}}InnerJoin[{{.*}} actual=200000 pairs=200000 error=1.0x
