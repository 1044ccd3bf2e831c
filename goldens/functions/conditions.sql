-- Conditions, and the comparisons that they rest on.
-- docs/reference/test-tools.md says how the values were confirmed.
-- RUN: %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: qe-run --keep-going --verify %s > %t 2>&1

-- Confirmed on DataFusion.
SELECT *, coalesce(a, b, c), nvl(a, b), ifnull(b, c), nvl2(a, b, c), nullif(a, b),
  greatest(a, b, c), least(a, b, c), greatest(a)
FROM (VALUES (1, 2, 3), (3, 2, 1), (2, 3, 1), (2, 1, 3), (2, 2, 1), (0, 0, 0),
  (-1, -9223372036854775808, 9223372036854775807), (NULL, NULL, 3), (NULL, NULL, NULL),
  (NULL, 2, 3), (1, NULL, 3), (1, 2, NULL)) v (a, b, c);
--      CHECK:a,b,c,"coalesce(a, b, c)","nvl(a, b)","ifnull(b, c)","nvl2(a, b, c)","nullif(a, b)","greatest(a, b, c)","least(a, b, c)",greatest(a)
-- CHECK-NEXT:1,2,3,1,1,2,2,1,3,1,1
-- CHECK-NEXT:3,2,1,3,3,2,2,3,3,1,3
-- CHECK-NEXT:2,3,1,2,2,3,3,2,3,1,2
-- CHECK-NEXT:2,1,3,2,2,1,1,2,3,1,2
-- CHECK-NEXT:2,2,1,2,2,2,2,,2,1,2
-- CHECK-NEXT:0,0,0,0,0,0,0,,0,0,0
-- CHECK-NEXT:-1,-9223372036854775808,9223372036854775807,-1,-1,-9223372036854775808,-9223372036854775808,-1,9223372036854775807,-9223372036854775808,-1
-- CHECK-NEXT:,,3,3,,3,3,,3,3,
-- CHECK-NEXT:,,,,,,,,,,
-- CHECK-NEXT:,2,3,2,2,2,3,,3,2,
-- CHECK-NEXT:1,,3,1,1,3,,1,3,1,1
-- CHECK-NEXT:1,2,,1,1,2,2,1,2,1,1

-- Confirmed on DataFusion.
SELECT *, a = b, a <> b, a < b, a <= b, a > b, a >= b, a IS DISTINCT FROM b, greatest(a, b),
  least(a, b)
FROM (VALUES ('a', 'b'), ('b', 'a'), ('', ''), ('', 'a'), ('Z', 'a'), ('é', 'z'),
  ('abcdefghijklm', 'abcdefghijkln'), ('abcdefghijkl', 'abcdefghijklm'), ('abcdx', 'abcde'),
  ('abcdefghijklm', 'abcdefghijklm'), (NULL, 'b'), ('a', NULL)) v (a, b);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,a = b,a <> b,a < b,a <= b,a > b,a >= b,a IS DISTINCT FROM b,"greatest(a, b)","least(a, b)"
-- CHECK-NEXT:a,b,false,true,true,true,false,false,true,b,a
-- CHECK-NEXT:b,a,false,true,false,false,true,true,true,b,a
-- CHECK-NEXT:"","",true,false,false,true,false,true,false,"",""
-- CHECK-NEXT:"",a,false,true,true,true,false,false,true,a,""
-- CHECK-NEXT:Z,a,false,true,true,true,false,false,true,a,Z
-- CHECK-NEXT:é,z,false,true,false,false,true,true,true,é,z
-- CHECK-NEXT:abcdefghijklm,abcdefghijkln,false,true,true,true,false,false,true,abcdefghijkln,abcdefghijklm
-- CHECK-NEXT:abcdefghijkl,abcdefghijklm,false,true,true,true,false,false,true,abcdefghijklm,abcdefghijkl
-- CHECK-NEXT:abcdx,abcde,false,true,false,false,true,true,true,abcdx,abcde
-- CHECK-NEXT:abcdefghijklm,abcdefghijklm,true,false,false,true,false,true,false,abcdefghijklm,abcdefghijklm
-- CHECK-NEXT:,b,,,,,,,true,b,b
-- CHECK-NEXT:a,,,,,,,,true,a,a

-- Confirmed on DataFusion.
SELECT *, a = b, a <> b, a < b, a <= b, a > b, a >= b, a IS DISTINCT FROM b, greatest(a, b),
  least(a, b)
FROM (VALUES (1e0, 2e0), (-1e0, -2e0), (0.5e0, 0.5e0), ('NaN'::DOUBLE, 'NaN'::DOUBLE),
  ('NaN'::DOUBLE, 'inf'::DOUBLE), ('-inf'::DOUBLE, -1e308), (5e-324, 0e0), (NULL, 2e0),
  (1e0, NULL)) v (a, b);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,a = b,a <> b,a < b,a <= b,a > b,a >= b,a IS DISTINCT FROM b,"greatest(a, b)","least(a, b)"
-- CHECK-NEXT:1.0,2.0,false,true,true,true,false,false,true,2.0,1.0
-- CHECK-NEXT:-1.0,-2.0,false,true,false,false,true,true,true,-1.0,-2.0
-- CHECK-NEXT:0.5,0.5,true,false,false,true,false,true,false,0.5,0.5
-- CHECK-NEXT:NaN,NaN,true,false,false,true,false,true,false,NaN,NaN
-- CHECK-NEXT:NaN,inf,false,true,false,false,true,true,true,NaN,inf
-- CHECK-NEXT:-inf,-1e+308,false,true,true,true,false,false,true,-1e+308,-inf
-- CHECK-NEXT:5e-324,0.0,false,true,false,false,true,true,true,5e-324,0.0
-- CHECK-NEXT:,2.0,,,,,,,true,2.0,2.0
-- CHECK-NEXT:1.0,,,,,,,,true,1.0,1.0

-- Confirmed on DataFusion.
SELECT *, a = b, a <> b, a < b, a <= b, a > b, a >= b, a IS DISTINCT FROM b, greatest(a, b),
  least(a, b)
FROM (VALUES (1.500::DECIMAL(6,3), 1.5::DECIMAL(5,1)), (1.499, 1.5), (1.501, 1.5),
  (-1.501, -1.5), (0, 0), (NULL, 1.5), (1.500, NULL)) v (a, b);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,a = b,a <> b,a < b,a <= b,a > b,a >= b,a IS DISTINCT FROM b,"greatest(a, b)","least(a, b)"
-- CHECK-NEXT:1.500,1.5,true,false,false,true,false,true,false,1.500,1.500
-- CHECK-NEXT:1.499,1.5,false,true,true,true,false,false,true,1.500,1.499
-- CHECK-NEXT:1.501,1.5,false,true,false,false,true,true,true,1.501,1.500
-- CHECK-NEXT:-1.501,-1.5,false,true,true,true,false,false,true,-1.500,-1.501
-- CHECK-NEXT:0.000,0.0,true,false,false,true,false,true,false,0.000,0.000
-- CHECK-NEXT:,1.5,,,,,,,true,1.500,1.500
-- CHECK-NEXT:1.500,,,,,,,,true,1.500,1.500

-- Confirmed on DataFusion; some of a < b and b < a and a = b on PostgreSQL.
SELECT *, a < b, b < a, a = b
FROM (VALUES (99999999999999999999999999999999999999::DECIMAL(38,0), 1.5::DECIMAL(38,37)),
  ((-99999999999999999999999999999999999999)::DECIMAL(38,0), 1.5::DECIMAL(38,37)),
  (1::DECIMAL(38,0), 1.5::DECIMAL(38,37)), (2::DECIMAL(38,0), 2::DECIMAL(38,37))) v (a, b);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,a < b,b < a,a = b
-- CHECK-NEXT:99999999999999999999999999999999999999,1.5000000000000000000000000000000000000,false,true,false
-- CHECK-NEXT:-99999999999999999999999999999999999999,1.5000000000000000000000000000000000000,true,false,false
-- CHECK-NEXT:1,1.5000000000000000000000000000000000000,true,false,false
-- CHECK-NEXT:2,2.0000000000000000000000000000000000000,false,false,true

-- Confirmed on DataFusion.
SELECT *, a = b, a <> b, a < b, a <= b, a > b, a >= b, a IS DISTINCT FROM b, greatest(a, b),
  least(a, b)
FROM (VALUES (DATE '2024-02-29', TIMESTAMP '2024-02-29 00:00:00'),
  (DATE '2024-02-29', TIMESTAMP '2024-02-29 00:00:00.000001'),
  (DATE '1969-12-31', TIMESTAMP '1969-12-30 23:59:59'),
  (NULL, TIMESTAMP '2024-02-29 00:00:00'), (DATE '2024-02-29', NULL)) v (a, b);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,a = b,a <> b,a < b,a <= b,a > b,a >= b,a IS DISTINCT FROM b,"greatest(a, b)","least(a, b)"
-- CHECK-NEXT:2024-02-29,2024-02-29T00:00:00,true,false,false,true,false,true,false,2024-02-29T00:00:00,2024-02-29T00:00:00
-- CHECK-NEXT:2024-02-29,2024-02-29T00:00:00.000001,false,true,true,true,false,false,true,2024-02-29T00:00:00.000001,2024-02-29T00:00:00
-- CHECK-NEXT:1969-12-31,1969-12-30T23:59:59,false,true,false,false,true,true,true,1969-12-31T00:00:00,1969-12-30T23:59:59
-- CHECK-NEXT:,2024-02-29T00:00:00,,,,,,,true,2024-02-29T00:00:00,2024-02-29T00:00:00
-- CHECK-NEXT:2024-02-29,,,,,,,,true,2024-02-29T00:00:00,2024-02-29T00:00:00
