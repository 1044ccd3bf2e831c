-- Structs, maps and JSON text.
-- docs/reference/test-tools.md says how the values were confirmed.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

-- Confirmed on DataFusion, which writes the type as STRUCT<a VARCHAR, c INT>.
SELECT {a: 1, 'b c': 'x'} a, named_struct('k', [1], 'n', NULL) b, struct(1, 2 AS two) c, row(1, 'x') d,
  get_field({a: {b: 7}}, 'a', 'b') e, CAST({b: 1, a: 2} AS STRUCT(a VARCHAR, c INT)) f;
--      CHECK:a,b,c,d,e,f
-- CHECK-NEXT:"{a: 1, b c: x}","{k: [1], n: NULL}","{c0: 1, two: 2}","{c0: 1, c1: x}",7,"{a: 2, c: NULL}"

-- Confirmed on DuckDB.
SELECT s.a a, s.Inner.b[2] b, s['a'] c, struct_extract(s, 'a') d, struct_pack(x := s.a) e, s IS NULL f
FROM (VALUES ({a: 1, "inner": {b: [5, 6]}}), ({a: NULL, "inner": NULL}), (NULL)) v (s);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f
-- CHECK-NEXT:1,6,1,1,{x: 1},false
-- CHECK-NEXT:,,,,{x: NULL},false
-- CHECK-NEXT:,,,,{x: NULL},true

-- Confirmed on DataFusion.
SELECT m['a'] a, m['z'] b, map_keys(m) c, map_values(m) d, map_entries(m) e, cardinality(m) f, map_extract(m, 'b') g,
  element_at(m, 'a') h, make_map(1, 'x', 2, 'y') i, map([1], [2]) j FROM (VALUES (MAP {'b': 2, 'a': 1})) v (m);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h,i,j
-- CHECK-NEXT:1,,"[b, a]","[2, 1]","{{\[\{}}key: b, value: 2}, {key: a, value: 1}]",2,[2],[1],"{1: x, 2: y}",{1: 2}

-- Confirmed on DuckDB.
SELECT map_contains(MAP {1: NULL}, 1) a, map_extract_value(MAP {1: 2}, 1) b, map_from_entries([(1, 'a')]) c;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c
-- CHECK-NEXT:true,2,{1: a}

-- Text that would read back as something else is quoted. Confirmed on DuckDB.
SELECT ['a, b', 'NULL', '', ' x', NULL] a, CAST('[1, null, 3]' AS INT[]) b, CAST('{b: ''x, y'', a: 2}' AS STRUCT(a INT, b TEXT)) c,
  TRY_CAST('[1' AS INT[]) d;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d
-- CHECK-NEXT:"['a, b', 'NULL', '', ' x', NULL]","[1, NULL, 3]","{a: 2, b: 'x, y'}",

-- JSON casts too. Confirmed on DuckDB, where the text is cast to JSON first.
SELECT CAST('{"a": [1, 2], "b": "x\u00e9", "c": 0}' AS STRUCT(a INT[], b TEXT)) a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:"{a: [1, 2], b: xé}"

CREATE TABLE j AS FROM (VALUES ('{"a": {"b": [1, 2.50, "x\"y"]}, "n": null, "c d": true}'), ('[10, 20]'), ('3')) v (j);

-- A number keeps its digits, where DuckDB writes 2.5. Otherwise confirmed on DuckDB.
SELECT j->'a'->'b'->>2 a, j->'$.a.b[2]' b, j->>'$."c d"' c, j->>'n' d, j->>-1 e, j->>'$.a.b[1]' f FROM j;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f
-- CHECK-NEXT:"x""y","""x\""y""",true,,,2.50
-- CHECK-NEXT:,,,,20,
-- CHECK-NEXT:,,,,,

-- Confirmed on DuckDB.
SELECT json_extract(j, '$[0]') a, json_extract_string(j, '$.a.b[0]') b, json_extract_path(j, 'c d') c,
  json_extract_path_text(j, 'zz') d, json_array_length(j) e, json_array_length(j, '$.a.b') f, json_keys(j) g FROM j;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g
-- CHECK-NEXT:,1,true,,0,3,"[a, n, c d]"
-- CHECK-NEXT:10,,,,2,,[]
-- CHECK-NEXT:,,,,0,,[]

-- Confirmed on DuckDB.
SELECT json_valid('{"a": 1}') a, json_valid('{a: 1}') b, json_valid('1] [2') c, json_valid('nul') d, json_valid('1, 2') e,
  json_valid('') f, json('[1]') g, to_json({a: [1, NULL], b: 'x"', c: DATE '2024-01-31', d: MAP {1: TRUE}}) h;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h
-- CHECK-NEXT:true,false,false,false,false,false,[1],"{""a"":[1,null],""b"":""x\"""",""c"":""2024-01-31"",""d"":{""1"":true}}"

-- The arrows work on nested values too. Confirmed on DuckDB.
SELECT s->>'a' a, s->>'l' b, s->'l'->>0 c, s->>'$.l[1]' d, s->>'missing' e FROM (VALUES ({a: 'x', l: [7, 8]})) v (s);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e
-- CHECK-NEXT:x,"[7,8]",7,8,

-- qe alone has this name for TRY_CAST(x AS JSON).
SELECT try_json('{') a, TRY_CAST('[]' AS JSON) b;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b
-- CHECK-NEXT:,[]

-- Each of these fails.
SELECT MAP {1: 'a', 1: 'b'};
-- CHECK-NEXT:runtime error: a map's keys must differ, and must not be NULL
SELECT map([NULL], [1]);
-- CHECK-NEXT:runtime error: a map's keys must differ, and must not be NULL
SELECT map([1, 2], [1]);
-- CHECK-NEXT:runtime error: the lists must have the same length
SELECT CAST(MAP {1.1: 1, 1.2: 2} AS MAP(INT, INT));
-- CHECK-NEXT:runtime error: a map's keys must differ, and must not be NULL
SELECT {a: 1, a: 2};
-- CHECK-NEXT:bind error: duplicate field 'a'
SELECT ({status: 1}).statsu;
-- CHECK-NEXT:bind error: unknown field 'statsu'
-- CHECK-NEXT:did you mean 'status'?
SELECT j.a FROM (SELECT '{}' AS j);
-- CHECK-NEXT:bind error: a VARCHAR has no field 'a'
-- CHECK-NEXT:if it holds JSON, write ->>'a'
SELECT '{"a"' ->> 'a';
-- CHECK-NEXT:runtime error: cannot read '{"a"' as JSON
-- CHECK-NEXT:try_json(x) gives NULL for such text
SELECT '{}' ->> '$.[';
-- CHECK-NEXT:runtime error: cannot read the JSON path '$.['
-- CHECK-NEXT:a path is written like '$.user."first name"' or '$.tags[0]'
SELECT CAST({a: 1} AS STRUCT(b INT));
-- CHECK-NEXT:bind error: cannot cast STRUCT(a BIGINT) to STRUCT(b INTEGER)

-- Where a file's shapes disagree, a field holds JSON text or a bare string. Confirmed on DuckDB, for
-- such a file.
SELECT r.err ->> 'code' AS code, json_extract(r, '$.err') AS part, json_extract(r, '$.err.code') AS deeper,
  json_array_length(r, '$.err') AS length, json_keys(r, '$.err') AS keys
FROM (VALUES ({err: '{"code":5}'}), ({err: '[1,2]'}), ({err: 'timeout'})) v (r);
-- CHECK-EMPTY:
-- CHECK-NEXT:code,part,deeper,length,keys
-- CHECK-NEXT:5,"{""code"":5}",5,0,[code]
-- CHECK-NEXT:,"[1,2]",,2,[]
-- CHECK-NEXT:,"""timeout""",,0,[]

-- qe differs on purpose: it has no JSON Pointers, and must not take one for a key.
SELECT '{"a": 1}' ->> '/a';
-- CHECK-NEXT:runtime error: cannot read the JSON path '/a'
-- CHECK-NEXT:a path is written like '$.user."first name"' or '$.tags[0]'
